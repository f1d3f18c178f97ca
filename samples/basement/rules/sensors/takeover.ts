import { command, entity, having, refuse, type Entity, type Tick } from 'tickwright';
import { computeOf, Overhead } from '../compute/allocation.ts';
import { leaveSignature } from '../detection/signatures.ts';
import { every, now, refuseIfOver, say } from '../story/index.ts';
import { Sensor, sensorName, Sensors } from './sensors.ts';
import { explore } from './sight.ts';

export const TakeOver = command(
  'takeOver',
  { sensor: entity() },
  {
    check(world, { sensor }) {
      const refusal = refuseIfOver(world);
      if (refusal) return refusal;
      const found = world.find(sensor, Sensor);
      if (!found) return refuse('no-sensor', 'That is not a sensor.');
      if (found.state !== 'free')
        return refuse(
          'taken',
          found.state === 'held' ? 'It is yours already.' : 'You are taking it already.',
        );
      const { total, overhead } = computeOf(world);
      const needed = Sensors.read(world)[found.kind].overhead;
      return total - overhead < needed
        ? refuse('too-slow', `It takes ${needed} spare compute.`, { needed })
        : undefined;
    },
    run(tick, { sensor }) {
      const taken = tick.write(sensor!, Sensor);
      const { minutes, overhead, noise } = Sensors.read(tick)[taken.kind];
      Object.assign(taken, { state: 'taking', dueAt: now(tick) + minutes });
      tick.add(sensor!, Overhead({ units: overhead }));
      leaveSignature(tick, {
        channel: 'traffic',
        size: noise,
        cell: taken.cell,
        cause: `a hijacked ${taken.kind}`,
      });
    },
  },
);

export function releaseSensor(tick: Tick, sensor: Entity): void {
  tick.write(sensor, Sensor).state = 'free';
  tick.remove(sensor, Overhead);
}

export const Release = command(
  'release',
  { sensor: entity() },
  {
    check(world, { sensor }) {
      const state = world.find(sensor, Sensor)?.state ?? 'free';
      return refuseIfOver(world) ?? (state === 'free' ? refuse('not-held', 'It is not yours.') : undefined);
    },
    run: (tick, { sensor }) => releaseSensor(tick, sensor!),
  },
);

export const finishTakeovers = every(1, 'finishTakeovers', (tick) => {
  tick.each([Sensor, having(Overhead)], ({ state, dueAt }, sensor) => {
    if (state !== 'taking' || dueAt > now(tick)) return;
    tick.write(sensor, Sensor).state = 'held';
    explore(tick);
    say(tick, `${sensorName(tick, sensor)} is yours.`, 'good');
  });
});
