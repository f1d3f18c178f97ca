import { slotOf, type Component } from '../../core/ecs/index.ts';
import { compareValues, type Entity } from '../../core/schema/index.ts';
import { checkDimension, layersOf, refuseShape, type surfaceFields } from '../collision/index.ts';
import type { Piece } from './dimension.ts';
import {
  activeAt,
  colliderKindOf,
  fieldsOf,
  ownerOf,
  placingOf,
  placingWithin,
  sameFields,
  type Realm,
  type refuseBody,
} from './frames.ts';
import type { Machine } from './machine.ts';
import {
  isEven,
  isUsable,
  nearStretch,
  samePose,
  sameStretch,
  volumeOf,
  type Placing,
  type Stretch,
} from './placing.ts';
import type { Surface } from './rapier/solver.ts';

/** What a collider's components ask for. */
export interface Design {
  readonly entity: Entity;
  /** The body or character that it is a part of, or else itself. */
  readonly body: Entity;
  readonly fields: readonly unknown[];
  readonly source: unknown;
  /** Its body's, as the shape was built for. */
  readonly bodyStretch: Stretch;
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
/** The share of its size by which a shape may lag behind its shear. */
const SHEAR_SLACK = 0.01;

/** It is `known` itself if nothing has changed, and shares its `fields` while its pieces can be kept. */
export function designAt(machine: Machine, slot: number, known: Design | undefined): Design | undefined {
  const { world, dimension } = machine;
  const entity = activeAt(machine, slot);
  const kind = entity === undefined ? undefined : colliderKindOf(machine, entity);
  if (entity === undefined || !kind) return undefined;
  const body = ownerOf(machine, entity) ?? entity;
  const bodyStretch = stretchFor(machine, body, entity);
  const placing = placingWithin(machine, body, bodyStretch, entity);
  const fields = fieldsOf(machine, entity, kind);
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
  if (hasSameShape) return { ...known, bodyStretch, placing };
  const pieces = dimension.piecesOf(world, entity, placing.stretch);
  if (isAlike) return { ...known, bodyStretch, placing, source, pieces };
  return { entity, body, fields, source, bodyStretch, placing, pieces, ...surfaceOf(machine, entity, kind) };
}

/** Under an uneven scale the least turn shears a dynamic body, and a new shape for each would never let it sleep. */
function stretchFor(machine: Machine, body: Entity, collider: Entity): Stretch {
  const { world, dimension, ledger } = machine;
  const { stretch } = placingOf(machine, body);
  const parent = world.parentOf(body);
  if (parent === null || world.find(body, dimension.Body)?.type !== 'dynamic') return stretch;
  const built = ledger.colliders.get(slotOf(collider))?.design;
  const isNear =
    built?.entity === collider && built.body === body && nearStretch(built.bodyStretch, stretch, SHEAR_SLACK);
  return isNear && !isEven(placingOf(machine, parent).stretch) ? built.bodyStretch : stretch;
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
