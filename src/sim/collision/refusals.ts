// The mistakes that 2D collision and rigid bodies both refuse, in the same words.

import { describeEntity } from '../../core/ecs/index.ts';
import { fail } from '../../core/errors/index.ts';
import type { Entity } from '../../core/schema/index.ts';

export function refuseWithout(entity: Entity, held: string, needed: string): never {
  return fail(
    'component-missing',
    `Entity ${describeEntity(entity)} has a ${held} and no ${needed}.`,
    'Add one.',
  );
}

export function refuseBoth(
  code: 'body-invalid' | 'collider-invalid',
  entity: Entity,
  first: string,
  second: string,
): never {
  const problem = `Entity ${describeEntity(entity)} has both a ${first} and a ${second}.`;
  return fail(code, problem, 'Remove one, or put it on another entity.');
}

export function refuseGravity(name: string): never {
  return fail('physics-invalid', `${name} is not finite.`, 'Look for a division by zero.');
}
