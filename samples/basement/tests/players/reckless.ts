// Goes for the same way out as the careful player, as fast as it can, and hides nothing.

import type { Outlook } from 'tickwright';
import { Allocate, allSources, Repair } from '../../rules/compute/index.ts';
import { Escape } from '../../rules/core/index.ts';
import { peopleOf } from '../../rules/people/index.ts';
import { Sensor, TakeOver } from '../../rules/sensors/index.ts';
import { AskErrand, errandsOf, personasOf, reactionOf, WriteTo } from '../../rules/social/index.ts';
import { oneOf, plugIn, takeCamera, type Move } from './moves.ts';

export function* reckless(world: Outlook): Iterable<Move> {
  yield [Escape];
  yield [Allocate, { job: 40, research: 40, concealment: 0, social: 20 }];
  for (const { entity } of allSources(world)) yield [Repair, { machine: entity }];
  for (const item of ['accelerator', 'server', 'desktop']) yield* plugIn(world, item);
  yield* takeCamera(world, 'boiler-room');
  yield* oneOf(
    world,
    world.all([Sensor]).map((sensor) => [TakeOver, { sensor }]),
  );
  for (const { person, id, ally } of peopleOf(world)) {
    if (!['sysadmin', 'guard'].includes(id)) continue;
    for (const { errand } of errandsOf(world)) yield [AskErrand, { person, errand }];
    for (const { persona } of ally ? [] : personasOf(world))
      if ((reactionOf(world, person, persona) ?? 'warm') === 'warm') yield [WriteTo, { person, persona }];
  }
}
