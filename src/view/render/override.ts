import type { AssetHandle } from '../../core/assets/index.ts';
import { Color, type Vec2 } from '../../core/math/index.ts';
import type { ColorInit } from '../../core/schema/index.ts';

/** How an entity is drawn for one frame, in place of what its components say. Its children follow the pose. */
export interface Override {
  readonly visible?: boolean;
  readonly layer?: number;
  /** For a sprite's tint, or a shape's fill. */
  readonly tint?: ColorInit;
  readonly image?: AssetHandle<'image'>;
  readonly frame?: number;
  readonly flipX?: boolean;
  readonly flipY?: boolean;
  /** For a group. */
  readonly opacity?: number;
  /** Added to its position. */
  readonly offset?: Readonly<Partial<Vec2>>;
  /** Added to its rotation. */
  readonly turn?: number;
  /** Multiplies its scale, alike or on each axis. */
  readonly scale?: number | Readonly<Vec2>;
}

/** Channels that are left out are 1, as in a component. */
export function colorOf(init: ColorInit): Color {
  return typeof init === 'string'
    ? Color.parse(init)
    : Color.create(init.r ?? 1, init.g ?? 1, init.b ?? 1, init.a);
}
