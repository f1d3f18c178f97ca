import { slotOf, type Component } from '../../core/ecs/index.ts';
import { compareValues, type Entity } from '../../core/schema/index.ts';
import { checkDimension, layersOf, refuseShape, type surfaceFields } from '../collision/index.ts';
import type { Piece } from './dimension.ts';
import {
  activeAt,
  colliderKindOf,
  fieldsOf,
  ownerOf,
  placingWithin,
  sameFields,
  type Realm,
  type refuseBody,
} from './frames.ts';
import { isUsable, samePose, sameStretch, volumeOf, type Placing } from './placing.ts';
import type { Surface } from './rapier/solver.ts';

/** What a collider's components ask for. */
export interface Design {
  readonly entity: Entity;
  /** The body or character that it is a part of, or else itself. */
  readonly body: Entity;
  readonly fields: readonly unknown[];
  readonly source: unknown;
  /** In its body's axes. */
  readonly placing: Placing;
  readonly pieces: readonly Piece[];
  readonly layer: number;
  readonly mask: number;
  readonly tags: readonly string[];
  readonly ignore: readonly (Entity | null)[];
  readonly surface: Surface;
}

/** Rapier has this many groups. The layers from the last on share it, and a filter tells them apart. */
const GROUPS = 16;
const LAST_GROUP = 1 << (GROUPS - 1);

/** It is `known` itself if nothing has changed, and shares its `fields` while its pieces can be kept. */
export function designAt(realm: Realm, slot: number, known: Design | undefined): Design | undefined {
  const { world, dimension } = realm;
  const entity = activeAt(realm, slot);
  const kind = entity === undefined ? undefined : colliderKindOf(realm, entity);
  if (entity === undefined || !kind) return undefined;
  const body = ownerOf(realm, entity) ?? entity;
  const placing = placingWithin(realm, body, entity);
  const fields = fieldsOf(realm, entity, kind);
  const source = dimension.sourceOf(world, entity);
  const isAlike =
    known?.entity === entity &&
    known.body === body &&
    sameStretch(known.placing.stretch, placing.stretch) &&
    sameFields(known.fields, fields);
  const hasSameShape = isAlike && !compareValues(known.source, source);
  if (hasSameShape && samePose(known.placing, placing)) return known;

  checkDimension(world, entity, dimension.axes);
  checkPlacing(entity, placing);
  if (hasSameShape) return { ...known, placing };
  const pieces = dimension.piecesOf(world, entity, placing.stretch);
  if (isAlike) return { ...known, placing, source, pieces };
  return { entity, body, fields, source, placing, pieces, ...surfaceOf(realm, entity, kind) };
}

/** `refuse` says whether the error is a collider's or a body's. */
export function checkPlacing(
  entity: Entity,
  { position, rotation, stretch }: Placing,
  refuse: typeof refuseBody = refuseShape,
): void {
  const volume = volumeOf(stretch);
  if (
    !isUsable(position.x, position.y, position.z, rotation.x + rotation.y + rotation.z + rotation.w, volume)
  )
    refuse(entity, 'has a position, rotation or scale that is not finite', 'Look for a division by zero.');
  if (volume === 0) refuse(entity, 'is scaled to nothing', 'Make the entity inactive in place of that.');
}

export function mayMeet(a: Design, b: Design): boolean {
  if (a.ignore.includes(b.body) || b.ignore.includes(a.body)) return false;
  return (a.layer & b.mask) !== 0 && (b.layer & a.mask) !== 0;
}

export function bodySlotOf(design: Design): number {
  return slotOf(design.body);
}

function surfaceOf(
  { world }: Realm,
  entity: Entity,
  kind: Component,
): Pick<Design, 'layer' | 'mask' | 'tags' | 'ignore' | 'surface'> {
  const collider = world.get(entity, kind as Component<ReturnType<typeof surfaceFields>>);
  const { trigger, quiet, friction, bounce, tags } = collider;
  for (const [name, value] of Object.entries({ friction, bounce })) {
    if (!(value >= 0 && isUsable(value)))
      refuseShape(entity, `has a ${name} of ${value}`, 'Give a finite number, 0 or more.');
  }
  const layers = layersOf(world);
  const layer = layers.bitOf(collider.layer, entity);
  const mask = layers.maskOf(collider.mask, entity);
  const [groups, meets] = [folded(layer), folded(mask)];
  const { ignore = [] } = collider as Partial<Pick<Design, 'ignore'>>;
  const filtered = ignore.length > 0 || (groups === LAST_GROUP && layers.names.length > GROUPS);
  return {
    layer,
    mask,
    tags: [...tags],
    ignore: [...ignore],
    surface: { groups, meets, filtered, trigger, quiet, friction, bounce },
  };
}

function folded(bits: number): number {
  return (bits & (LAST_GROUP - 1)) | (bits >>> (GROUPS - 1) ? LAST_GROUP : 0);
}
