// Each of these gives the components of something that looks as it collides.
import {
  childOf,
  Material,
  Mesh,
  MeshGroup,
  tag,
  Transform3,
  type ColorInit,
  type Entity,
  type Tick,
} from 'tickwright';
import { Collider3, RigidBody3 } from 'tickwright/physics3';
import { content } from '#content';

export type Triple = readonly [x: number, y: number, z: number];
type Surface = Parameters<typeof Collider3>[0];

export const COLORS = {
  white: '#f4f1ea',
  mint: '#6fdcc0',
  sky: '#6cb8f5',
  violet: '#7a5fd0',
  pink: '#ff7aa6',
  red: '#f2473f',
  orange: '#ff9838',
  yellow: '#ffd23e',
  steel: '#4a4f6b',
} as const;

/** Whatever a new race clears away and makes again. */
export const Piece = tag('Piece');
/** It is gone once it falls in the sea. */
export const Loose = tag('Loose');
/** Something that stands on legs, which the view draws. */
export const Deck = tag('Deck');

/** Built-in meshes and default colliders both fill a cube of 1 m, so one scale sizes the two. */
export function solid(
  shape: 'box' | 'sphere' | 'cylinder',
  [x, y, z]: Triple,
  size: Triple,
  color: ColorInit,
  surface: Surface = {},
) {
  return [
    Piece,
    Transform3({ x, y, z, scale: { x: size[0], y: size[1], z: size[2] } }),
    Mesh({ shape }),
    Material({ color, roughness: shape === 'sphere' ? 0.25 : 0.6 }),
    Collider3({ shape, ...surface }),
  ] as const;
}

/** A slab whose top is at `y`. */
export function spawnDeck(
  tick: Tick,
  [x, y, z]: Triple,
  width: number,
  depth: number,
  color: ColorInit,
  shape: 'box' | 'cylinder' = 'box',
) {
  const slab = solid(shape, [x, y - 0.3, z], [width, 0.6, depth], color, { friction: 0.8 });
  const deck = tick.spawn(Deck, ...slab);
  tick.write(deck, Material).shader = content.deck;
  return deck;
}

export function spawnCrate(tick: Tick, [x, y, z]: Triple, size: number, tint: ColorInit) {
  const at = Transform3({ x, y, z, scale: { x: size, y: size, z: size } });
  return tick.spawn(
    content.crate,
    Piece,
    Loose,
    at,
    MeshGroup({ tint }),
    Collider3({ tags: ['crate'] }),
    RigidBody3({ mass: 4 }),
  );
}

/** A body whose children give it its shape. */
export function spawnFrame(
  tick: Tick,
  [x, y, z]: Triple,
  body: Parameters<typeof RigidBody3>[0],
  ...parts: ReturnType<typeof solid>[]
): Entity {
  const frame = tick.spawn(Piece, Transform3({ x, y, z }), RigidBody3(body));
  for (const part of parts) tick.spawn(childOf(frame), ...part);
  return frame;
}
