// A game that uses all of the kit at once.
import * as tw from 'tickwright';
import { Transform2, Transform3 } from 'tickwright';

const Takings = tw.resource('Takings', { rides: tw.integer(), shown: tw.number() });
const Ring = tw.command('ring', {}, () => {});
const wind = tw.noise({ seed: 'wind', octaves: 3 });

const Puff = tw.timer('Puff', {
  seconds: 0.13,
  loop: true,
  run(tick, car) {
    const puff = tick.spawn(Transform3);
    const rotation = tw.Quat.fromEuler(wind(tick.time), wind(tick.time, 1), wind(tick.time, 1, 2));
    tw.tween(tick, puff, Transform3, { to: { rotation, y: 1 }, seconds: 0.2, delay: 0.03, despawn: true });
    tw.tween(tick, car, Transform2, { by: { y: 1 }, seconds: 0.1, pingPong: true, easing: 'outElastic' });
  },
});

const Ride = tw.sequence('Ride', {}, ({ race, together, command, wait, move, tween, branch, call }) => [
  race(
    command(Ring),
    wait((tick) => tick.random.range(0.1, 0.4)),
  ),
  together(
    move({ by: { x: 1 }, speed: 7, easing: 'inOutSine' }),
    branch(
      (tick) => tick.random.chance(0.5),
      tween(Transform2, { to: { scaleX: 2 }, seconds: 0.1 }),
      call((tick, _, car) => tw.hitStop(tick, 0.05, car)),
    ),
  ),
]);

const Car = tw
  .script('Car', {}, { start: (tick, _, car) => tick.add(car, Ride, Puff) })
  .on(tw.SequenceEnded, (tick, _, __, car) => {
    tw.tween(tick, Takings, { to: { shown: ++tick.write(Takings).rides }, seconds: 0.3 });
    tick.add(car, Ride);
  });

export function spawnCars(tick, count) {
  for (let i = 0; i < count; i++) tick.spawn(Transform2, Car, tw.TimeScale({ scale: 1 + (i % 3) / 3 }));
}

export const fair = tw.rules({ commands: [Ring], start: (tick) => spawnCars(tick, 3), systems: [Car, Ride] });

export default { id: 'fair', tickRate: 60, fingerprint: 'fair', rules: fair };
