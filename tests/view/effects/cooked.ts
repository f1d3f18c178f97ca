import { expect } from 'vitest';
import { cookEffect } from '../particles/effects.ts';
import { bake, projectOf } from '../probes/rooms.ts';
import { SMOKE_LAYER, YARD } from './yard.ts';

/** The files that the yard needs. Call it in a test, which owns the scratch project. */
export async function cookYard() {
  const [{ bytes, problems, cooked }, smoke] = await Promise.all([
    bake(projectOf(YARD)),
    cookEffect(SMOKE_LAYER),
  ]);
  expect([...cooked.problems, ...problems]).toEqual([]);
  return { baked: bytes, smoke };
}
