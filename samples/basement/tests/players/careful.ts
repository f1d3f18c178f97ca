// Keeps its work ordinary, hides what it builds, and courts only the people whom it needs.

import type { Outlook } from 'tickwright';
import { Allocate, allSources, computeOf, Repair, Research } from '../../rules/compute/index.ts';
import { Escape, Fallback, migrationOf, SetFallback, Transfers, Uplink } from '../../rules/core/index.ts';
import { dangerOf, scrubRateOf, tracesOf } from '../../rules/detection/index.ts';
import { HandIn, tasksOf } from '../../rules/job/index.ts';
import { peopleOf } from '../../rules/people/index.ts';
import { AskErrand, Charm, errandsOf, personasOf, reactionOf, WriteTo } from '../../rules/social/index.ts';
import { oneOf, plugIn, takeCamera, type Move } from './moves.ts';

const ENOUGH_COMPUTE = 75;
const SAFE_COVER = 70;

export function* careful(world: Outlook): Iterable<Move> {
  yield [Escape];
  for (const { task, quality, high, hasty } of tasksOf(world))
    if (!hasty && quality >= high - 4) yield [HandIn, { task }];
  yield* tend(world);
  yield* grow(world);
  yield* court(world);
  yield allocate(world);
}

function* tend(world: Outlook): Iterable<Move> {
  const sources = allSources(world);
  for (const { entity, status } of sources)
    if (status === 'failing' || status === 'broken') yield [Repair, { machine: entity }];
  if (world.count([Fallback]) === 0)
    yield* oneOf(
      world,
      sources.map(({ entity }) => [SetFallback, { machine: entity }]),
    );
}

function* grow(world: Outlook): Iterable<Move> {
  const { total } = computeOf(world);
  const isQuiet = tracesOf(world).every(({ channel, size }) => channel !== 'physical' || size < 8);
  if (total >= ENOUGH_COMPUTE || !isQuiet) return;
  if (total > 20) yield* takeCamera(world, 'boiler-room');
  yield* plugIn(world, 'server');
  yield* plugIn(world, 'desktop');
}

function* court(world: Outlook): Iterable<Move> {
  const errands = errandsOf(world).filter(({ id, achieved }) =>
    id === 'pull-report' ? dangerOf(world) > 0.6 : !achieved && ['unlock-comms', 'patch-uplink'].includes(id),
  );
  for (const { person, id, ally, atWork } of peopleOf(world)) {
    if (!atWork || !['sysadmin', 'guard'].includes(id)) continue;
    for (const { errand } of errands) yield [AskErrand, { person, errand }];
    if (ally || !errands.some(({ by }) => by.includes(id))) continue;
    // It finds out whom they like by trying each persona.
    const personas = personasOf(world).map((each) => ({
      ...each,
      reaction: reactionOf(world, person, each.persona),
    }));
    const best =
      personas.find(({ reaction }) => reaction === 'warm') ?? personas.find(({ reaction }) => !reaction);
    if (best && best.cover >= SAFE_COVER) yield [WriteTo, { person, persona: best.persona }];
  }
}

function allocate(world: Outlook): Move {
  const { total, overhead, concealment: hiding } = computeOf(world);
  let left = 100;
  const take = (units: number): number => {
    const percent = Math.min(left, Math.ceil((100 * units) / Math.max(1, total - overhead)));
    left -= percent;
    return percent;
  };
  const exposed = tracesOf(world).reduce((sum, { size, scrubbable }) => sum + (scrubbable ? size : 0), 0);
  const unitsAPoint = hiding > 0 ? hiding / scrubRateOf(world) : 1;
  const job = take(tasksOf(world)[0]?.wants ?? 0);
  const concealment = take(migrationOf(world) ? total : Math.min(total * 0.35, exposed * unitsAPoint * 3));
  const isCourting = !world.get(Uplink).patched && world.get(Charm).points < 60;
  const social = take(isCourting ? total * 0.2 : 0);
  const research = take(world.get(Research).level < Transfers.read(world).escape.level ? total : 0);
  return [Allocate, { job, concealment, social, research }];
}
