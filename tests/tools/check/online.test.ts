import { expect, test } from 'vitest';
import { component, number, online, Owner, predict, resource, rules, system, tag } from 'tickwright';
import { Transform2, without, write } from 'tickwright';
import { reviewOnline } from '../../../src/tools/check/online.ts';
import { prefab, sourceOf } from '../../sim/scene/staging.ts';

const Stamina = component('Stamina', { left: number(1) });
const Speed = component('Speed', { top: number(1) });
const Team = component('Team', { side: number() });
const Brain = component('Brain', { urge: number() });
const Stunned = tag('Stunned');
const Wind = resource('Wind', { force: number() });

const run = system(
  'run',
  [write(Transform2), write(Stamina), Speed, without(Stunned)],
  (tick, at, stamina, speed, entity) => {
    at.x +=
      speed.top +
      tick.get(Wind).force +
      (tick.find(entity, Team)?.side ?? 0) +
      (tick.find(entity, Brain)?.urge ?? 0);
    stamina.left--;
  },
);
const storm = system('storm', (tick) => {
  tick.write(Wind).force++;
  if (tick.number === 4) for (const entity of tick.all([Owner])) tick.add(entity, Stunned);
});

function review(replicate, owned = true, more = []) {
  const game = rules({
    start: (tick) => void tick.spawn(prefab('hero'), Brain),
    join: (tick, player) =>
      void tick.spawn(prefab('hero'), Team({ side: player }), ...(owned ? [Owner({ player })] : [])),
    systems: [predict([more, run]), storm],
    online: online({ replicate }),
  });
  const source = sourceOf({ 'hero.prefab': [{ id: 'hero', Transform2: {}, Stamina: {}, Speed: {} }] });
  return reviewOnline({ ...source, rules: game, tickRate: 60 }, 6);
}

test("check names what a predicted system uses and no client is told, but not a prefab's constants or a bot's state", () => {
  const { problems, advice } = review([Transform2]);
  expect(problems.map(({ code, system: name, field }) => `${code} ${name} ${field}`).sort()).toEqual([
    'predicted-read-unreplicated run Stunned',
    'predicted-read-unreplicated run Team',
    'predicted-read-unreplicated run Wind',
    'predicted-write-unreplicated run Stamina',
  ]);
  expect(advice).toEqual([]);
  expect(review([Transform2, Stamina, Stunned, Team, Wind]).problems).toEqual([]);
});

test('check lets a component go unreplicated if each tick writes it afresh', () => {
  const intend = (next) =>
    system('intend', [write(Speed)], (tick, speed) => void (speed.top = next(tick, speed)));
  const fieldsFor = (next) =>
    review([Transform2, Stamina, Stunned, Team, Wind], true, [intend(next)]).problems.map(
      ({ field }) => field,
    );
  expect(fieldsFor((tick) => tick.number)).toEqual([]);
  expect(fieldsFor((_, { top }) => top + 1)).toEqual(['Speed']);
});

test('check names such a component if code adds it, since no client would have it', () => {
  const side = system('side', [write(Team)], (tick, team) => void (team.side = tick.number));
  expect(review([Transform2, Stamina, Stunned, Wind], true, [side]).problems).toMatchObject([
    { code: 'predicted-read-unreplicated', field: 'Team' },
  ]);
});

test('check points out a draw that no client could repeat', () => {
  const loose = system('loose', (tick) => void tick.random.next());
  const keyed = system('keyed', [Speed], (tick) => void tick.random.next());
  expect(review([Transform2], true, [loose, keyed]).advice).toMatchObject([
    { code: 'predicted-draw-unkeyed', problem: expect.stringContaining('"loose"') },
  ]);
});

test('check points out predicted systems with nothing to predict', () => {
  expect(review([Transform2, Wind], false).advice.map(({ code }) => code)).toEqual(['owner-missing']);
});
