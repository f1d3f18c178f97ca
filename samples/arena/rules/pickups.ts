import { component, entity, event, oneOf, system, timer, Transform3, Vec3, vec3, without } from 'tickwright';
import { Fighter, FULL_HEALTH } from './fighters.ts';

export const MOST_ROCKETS = 6;
const GIFTS = { health: { amount: 50, most: FULL_HEALTH }, rockets: { amount: 3, most: MOST_ROCKETS } };

/** `gives` is the fighter's field that it tops up. */
export const Pickup = component('Pickup', { gives: oneOf(['health', 'rockets']) });
export const Restocking = timer('Restocking', { seconds: 12 });
export const Collected = event('Collected', {
  by: entity(),
  gives: oneOf(['health', 'rockets']),
  at: vec3(),
});

export const collect = system(
  'collect',
  [Pickup, Transform3, without(Restocking)],
  (tick, { gives }, at, pickup) => {
    const { amount, most } = GIFTS[gives];
    const taker = tick
      .all([Fighter])
      .find(
        (one) => tick.get(one, Fighter)[gives] < most && Vec3.distance(at, tick.get(one, Transform3)) < 1.3,
      );
    if (!taker) return;
    const fighter = tick.write(taker, Fighter);
    fighter[gives] = Math.min(most, fighter[gives] + amount);
    tick.add(pickup, Restocking);
    tick.emit(Collected, { by: fighter.contender, gives, at });
  },
);
