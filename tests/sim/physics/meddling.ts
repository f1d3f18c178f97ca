import {
  childOf,
  entity as entityField,
  event,
  Parent,
  system,
  teleport,
  TimeScale,
} from '../../../src/index.ts';

const TYPES = ['dynamic', 'dynamic', 'kinematic', 'static'];
const Seen = event('Seen', { entity: entityField() });

/** Changes bodies, colliders, joints and parents at random, in every way that the rules can. */
export const meddle = (d) =>
  system('meddle', (tick) => {
    const { random } = tick;
    const from = (items) => items[random.integer(0, items.length - 1)];
    const place = () =>
      d.at(random.range(-3, 3), random.range(0, 4), from([0, 0.7]), from([1, 1, -1, 1.5]), from([1, 1, 1.5]));
    const shape = () => from([d.box(1, 0.5), d.ball(0.4), d.ball(0.6, { trigger: true })]);
    const body = () => d.RigidBody({ type: from(TYPES), canSleep: random.chance(0.9) });
    const all = tick.all([d.Transform]);
    if (all.length < 10) return void tick.spawn(place(), shape(), ...(random.chance(0.7) ? [body()] : []));
    const [one, other] = [from(all), from(all)];
    const isBody = (entity) => tick.has(entity, d.RigidBody) && tick.isActive(entity);
    const write = (fields) => isBody(one) && Object.assign(tick.write(one, d.RigidBody), fields);
    from([
      () => tick.despawn(one),
      () => tick.add(one, place()),
      () => (tick.write(one, d.Transform).x += 0.1),
      () => teleport(tick, one, { y: 2 }),
      () => tick.add(one, shape()),
      () => tick.remove(one, d.Collider),
      () => tick.add(one, body()),
      () => tick.count([d.Joint]) === 0 && tick.remove(one, d.RigidBody),
      () => one !== other && tick.childrenOf(one).length === 0 && tick.add(one, childOf(other)),
      () => tick.remove(one, Parent),
      () => tick.setActive(one, false),
      () => all.forEach((entity) => tick.childrenOf(entity).forEach((child) => tick.setActive(child, true))),
      () => tick.add(one, TimeScale({ scale: from([0, 0.5, 1, 2]) })),
      () => write({ type: from(TYPES) }),
      () => write({ asleep: random.chance(0.5) }),
      () => write({ mass: 3, velocity: { x: 30 } }),
      () => isBody(one) && d.applyForce(tick, one, { x: 0, y: 50 }),
      () => one !== other && isBody(one) && isBody(other) && tick.add(one, d.hinge({ other })),
      () => tick.all([d.Joint]).forEach((joint) => tick.remove(joint, d.Joint)),
      () => tick.emit(Seen, { entity: d.castRay(tick, { x: -9, y: 1.1 }, { x: 1, y: 0 })?.entity ?? null }),
    ])();
  });
