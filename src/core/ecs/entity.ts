import type { Entity } from '../schema/index.ts';

/** A handle is `generation × MAX_ENTITIES + slot`, which leaves a double 31 bits for the generation. */
export const MAX_ENTITIES: number = 1 << 22;
export const LAST_GENERATION = 0x7fffffff;

declare const livingBrand: unique symbol;
/** Lets `isAlive` rule out null when it says yes, without ruling out an entity when it says no. */
export type LivingEntity = Entity & { readonly [livingBrand]: true };

/** Where an entity lies in every column. Another entity may have the slot after this one has gone. */
export function slotOf(entity: Entity): number {
  return entity & (MAX_ENTITIES - 1);
}

export function generationOf(entity: Entity): number {
  return Math.floor(entity / MAX_ENTITIES);
}

/** As in `12v3`: slot 12, generation 3. */
export function describeEntity(entity: Entity): string {
  return Number.isSafeInteger(entity) ? `${slotOf(entity)}v${generationOf(entity)}` : String(entity);
}
