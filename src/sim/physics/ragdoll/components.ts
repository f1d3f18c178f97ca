import { component } from '../../../core/ecs/index.ts';
import { boolean, entity, list, number, oneOf, optional, string, vec3 } from '../../../core/schema/index.ts';
import { surfaceFields } from '../../collision/index.ts';
import { needsSystem } from '../../schedule/index.ts';

const SHARE = { min: 0, max: 1 };

/** On a model's root: gives its bones bodies, which follow its clips, or pose it in their place. */
export const Ragdoll = /* @__PURE__ */ (() =>
  needsSystem(
    'ragdolls',
    component('Ragdoll', {
      /**
       * `animated` has no bodies. Those of `kinematic` follow the clips whatever they meet, those of `driven` are
       * pulled towards the clips, and those of `limp` fall.
       */
      mode: oneOf(['animated', 'kinematic', 'driven', 'limp']),
      /** While it is driven: how hard its joints turn to the clips' angles. */
      strength: number(1, SHARE),
      /** While it is driven: how firmly it is held up, where the clips put it. */
      balance: number(1, SHARE),
      /** Bones that hang limp, with their descendants, while the rest is kinematic or driven. */
      loose: list(string()),
      /** How far the picture goes from the clips to the bodies. */
      weight: number(1, SHARE),
      /** How long a bone takes to go back to the clips. */
      fade: number(0.4, { min: 0, unit: 's' }),
      /** While nothing holds it up, the entity's own transform goes along beneath it. */
      carry: boolean(true),

      // Its limbs take these when they are made.
      mass: number(70, { min: 0, unit: 'kg' }),
      ...surfaceFields(),

      // Kept by `ragdolls`.
      limbs: list(entity()),
      /** The mean of its limbs', by mass. */
      speed: number(0, { unit: 'units/s' }),
      /** The `weight` that its bones were last posed with. */
      posedWeight: number(1),
      /** Where the entity was in the world, and how fast it was going, which new limbs take on. */
      place: optional(vec3()),
      velocity: vec3({}, { unit: 'units/s' }),
    }),
  ))();

/** On each of a ragdoll's bodies. */
export const Limb = /* @__PURE__ */ (() => component('Limb', { ragdoll: entity(), bone: string() }))();

/** On a node whose `BoneOverride` is a ragdoll's. Once that lets go, `left` falls from 1 to 0. */
export const Bent = /* @__PURE__ */ (() =>
  component('$Bent', { ragdoll: entity(), held: boolean(true), left: number(1), weight: number(1) }))();
