// What `check` and `fuzz` hold the people and observers to. Power and compute have their own.

import { invariant } from 'tickwright';
import { Observer, Signature } from './detection/index.ts';
import { Task } from './job/index.ts';
import { Person } from './people/index.ts';
import { isWalkable, Place, tileAt } from './site/index.ts';
import { Charm } from './social/index.ts';
import { isOver, now, TIME } from './story/index.ts';

export const officeInvariants = [
  invariant('trust is from 0 to 100', [Person], ({ trust }) => trust >= 0 && trust <= 100),
  invariant('suspicion is never negative', [Observer], ({ suspicion }) => suspicion >= 0),
  invariant('every signature has a size', [Signature], ({ size }) => size > 0),
  invariant('charm is never overspent', (world) => world.get(Charm).points >= 0),
  invariant('no task outlives its deadline', (world) =>
    world.all([Task]).every((task) => world.get(task, Task).dueAt >= now(world)),
  ),
  invariant('nobody stands in a wall', (world) =>
    world.all([Person, Place]).every((person) => isWalkable(tileAt(world, world.get(person, Place)))),
  ),
  invariant('time stops with the ending', (world) => !isOver(world) || world.isPaused(TIME)),
];
