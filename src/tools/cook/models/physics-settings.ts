import { PI } from '../../../core/math/index.ts';
import {
  boolean,
  integer,
  list,
  number,
  oneOf,
  optional,
  string,
  struct,
  type Frozen,
  type Values,
} from '../../../core/schema/index.ts';
import { surfaceFields } from '../../../sim/collision/index.ts';

const angle = (min: number) => optional(number(0, { min, max: PI, unit: 'rad' }));

/** What a model's sidecar can ask for, for physics. */
export const PHYSICS_SETTINGS = {
  collision: optional(oneOf(['hull', 'mesh'])),
  hullCorners: integer(64, { min: 4, max: 1024 }),
  colliders: list(
    struct({
      nodes: list(string()),
      shape: oneOf(['mesh', 'hull', 'none']),
      hidden: boolean(),
      ...surfaceFields(),
    }),
  ),
  ragdoll: optional(
    struct({
      bones: list(string()),
      limbs: list(
        struct({
          bone: string(),
          radius: optional(number(0.1, { min: 1e-4 })),
          share: optional(number(0.1, { min: 1e-3, max: 1 })),
          joint: optional(oneOf(['ball', 'hinge'])),
          min: angle(-PI),
          max: angle(-PI),
          swing: angle(0),
        }),
      ),
    }),
  ),
};

export type PhysicsSettings = Partial<Frozen<Values<typeof PHYSICS_SETTINGS>>>;
