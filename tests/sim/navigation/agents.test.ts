import { describe, expect, it } from 'vitest';
import { childOf, copy, write } from '../../../src/core/ecs/index.ts';
import { Quat, Vec3 } from '../../../src/core/math/index.ts';
import {
  goTo,
  NavAgent,
  NavArrived,
  NavBlocked,
  navigate,
  Navigation,
  readNavMesh,
} from '../../../src/sim/navigation/index.ts';
import { system } from '../../../src/sim/schedule/index.ts';
import { originOf, rules, Simulation } from '../../../src/sim/simulation/index.ts';
import { TimeScale } from '../../../src/sim/timers/index.ts';
import { teleport, Transform3, worldPosition3 } from '../../../src/sim/transform/index.ts';
import { thrownBy } from '../../support/errors.ts';
import { baked, box, contentOf, floor, MESH, meshOf, point, ROOMS } from './course.ts';

const rooms = baked(ROOMS);
const field = baked([floor(24)]);

function stage(data, systems = []) {
  const game = rules({ systems: [...systems, navigate] });
  const simulation = new Simulation(game, originOf(game), { content: contentOf(data) });
  const { world } = simulation;
  const events = [];
  const scene = {
    simulation,
    world,
    events,
    add: (at, fields, ...more) => world.spawn(Transform3(at), NavAgent({ mesh: MESH, ...fields }), ...more),
    at: (entity) => worldPosition3(world, entity),
    statusOf: (entity) => world.get(entity, NavAgent).status,
    run(ticks, each) {
      for (let i = 0; i < ticks; i++) {
        events.push(...simulation.step().events.map(({ kind, data: { entity } }) => [kind, entity]));
        each?.();
      }
    },
    /** Gives the seconds until none is moving. */
    finish(each, limit = 30) {
      const start = simulation.tick;
      do scene.run(1, each);
      while (
        simulation.tick - start < limit * 60 &&
        world.all([NavAgent]).some((entity) => scene.statusOf(entity) === 'moving')
      );
      return (simulation.tick - start) / 60;
    },
  };
  return scene;
}

function leastGap(scene, agents) {
  const places = agents.map(scene.at);
  return Math.min(...places.flatMap((a, i) => places.slice(0, i).map((b) => Vec3.distance(a, b))));
}

describe('an agent', () => {
  it('walks the shortest path on the mesh, within its speed, faces its way, and stops at the end once', () => {
    const scene = stage(rooms);
    const [from, to] = [point(-8, -1), point(8, -4)];
    const agent = scene.add(from, { destination: to });
    const mesh = meshOf(rooms);
    const trail = [from];
    const seconds = scene.finish(() => trail.push(scene.at(agent)));
    const strides = trail.slice(1).map((place, i) => Vec3.distance(place, trail[i]));
    const { length, points } = mesh.findPath(from, to);
    expect(trail.filter((place) => !mesh.nearest(place, 1e-6))).toEqual([]);
    expect(Math.max(...strides)).toBeCloseTo(3.5 / 60, 6);
    expect(strides[0]).toBeCloseTo(16 / 3600, 6);
    expect(strides.reduce((sum, stride) => sum + stride) / length).toBeLessThan(1.03);
    expect(seconds).toBeLessThan(length / 3.5 + 0.6);
    const facing = Vec3.rotate(point(0, -1), scene.world.get(agent, Transform3).rotation);
    expect(Vec3.dot(facing, Vec3.direction(points.at(-2), to))).toBeGreaterThan(0.98);
    scene.run(30);
    expect(Vec3.distance(scene.at(agent), to)).toBeLessThan(0.02);
    expect(copy(scene.world.get(agent, NavAgent).velocity)).toEqual(point(0, 0));
    expect(scene.events).toEqual([[NavArrived, agent]]);
  });

  it('stops short when told to, and says when it can only get near', () => {
    const scene = stage(rooms);
    const short = scene.add(point(2, -4), { destination: point(8, -4), stopDistance: 2 });
    const lost = scene.add(point(-8, 4), { destination: point(-5, 0, 2) });
    scene.finish();
    expect(scene.at(short).x).toBeCloseTo(6, 1);
    expect([scene.statusOf(short), scene.statusOf(lost)]).toEqual(['arrived', 'blocked']);
    expect(scene.events).toContainEqual([NavBlocked, lost]);
  });

  it('plans again when it is sent elsewhere or teleported, and halts when told', () => {
    const scene = stage(rooms);
    const agent = scene.add(point(-8, 4), { destination: point(8, 4) });
    scene.run(30);
    goTo(scene.world, agent, point(-8, -4));
    scene.run(30);
    teleport(scene.world, agent, { x: 8, z: -4 });
    scene.finish();
    expect(Vec3.distance(scene.at(agent), point(-8, -4))).toBeLessThan(0.02);
    goTo(scene.world, agent, point(8, 4));
    scene.run(30);
    goTo(scene.world, agent, null);
    scene.run(15);
    const halt = scene.at(agent);
    scene.run(15);
    expect([scene.statusOf(agent), scene.at(agent)]).toEqual(['idle', halt]);
  });

  it('finds its way on a new bake, whose polygons have other numbers', () => {
    const before = stage(field);
    const agent = before.add(point(-8, -4), { destination: point(8, -4) });
    before.run(60);
    const after = stage({ ...rooms, source: 'b2' });
    after.simulation.restore(before.simulation.snapshot());
    let furthest = -Infinity;
    after.finish(() => (furthest = Math.max(furthest, after.at(agent).z)));
    expect([after.statusOf(agent), furthest > 2]).toEqual(['arrived', true]);
  });

  it('follows an entity, waits beside it, and is idle once it has gone', () => {
    const scene = stage(rooms);
    const leader = scene.add(point(-7, 4), { destination: point(8, -4), speed: 2 });
    const follower = scene.add(point(-8, -4), { follow: leader });
    scene.run(720);
    expect([scene.statusOf(leader), scene.statusOf(follower)]).toEqual(['arrived', 'arrived']);
    expect(leastGap(scene, [leader, follower])).toBeLessThan(1.3);
    scene.world.despawn(leader);
    scene.run(1);
    expect(scene.statusOf(follower)).toBe('idle');
  });

  it('keeps its offset above the floor, under a parent too', () => {
    const scene = stage(rooms);
    const parent = scene.world.spawn(
      Transform3({ x: -8, y: 1, rotation: Quat.fromEuler(0, 1, 0), scale: { x: 2, y: 2, z: 2 } }),
    );
    const agent = scene.add(point(0, 0), { destination: point(-8, 4), offset: 0.9 }, childOf(parent));
    scene.finish();
    expect(Vec3.distance(scene.at(agent), point(-8, 4, 0.9))).toBeLessThan(0.02);
  });

  it('can leave the moving to the game', () => {
    const carry = system(
      'carry',
      [NavAgent, write(Transform3)],
      (tick, agent, at) => void Vec3.addScaled(at, agent.velocity, tick.dt, at),
    );
    const [alone, carried] = [stage(rooms), stage(rooms, [carry])];
    const [agent] = [alone, carried].map((scene) =>
      scene.add(point(-8, 4), { destination: point(8, -4), moves: false }),
    );
    alone.run(30);
    expect([alone.at(agent), alone.world.get(agent, NavAgent).velocity.x > 3]).toEqual([point(-8, 4), true]);
    carried.finish();
    expect(Vec3.distance(carried.at(agent), point(8, -4))).toBeLessThan(0.05);
  });

  it('takes its own time', () => {
    const scene = stage(field);
    const agents = [1, 0.5, 0].map((scale, i) =>
      scene.add(
        point(0, 4 * i),
        { destination: point(10, 4 * i), acceleration: 1000, speed: 2 },
        TimeScale({ scale }),
      ),
    );
    scene.run(60);
    expect(agents.map((agent) => scene.at(agent).x)).toEqual([2, 1, 0].map((x) => expect.closeTo(x, 6)));
  });

  it.each([
    [{ mesh: null }, 'agent-invalid'],
    [{ speed: NaN }, 'agent-invalid'],
    [{ destination: point(NaN, 0) }, 'agent-invalid'],
  ])('is named if it has %o', (fields, code) => {
    const scene = stage(field);
    scene.add(point(0, 0), fields);
    expect(thrownBy(() => scene.run(1)).message).toMatch(new RegExp(`NavAgent of entity 0v1.*${code}`));
  });

  it('refuses to follow an entity that is nowhere', () => {
    const scene = stage(field);
    scene.add(point(0, 0), { follow: scene.world.spawn() });
    expect(thrownBy(() => scene.run(1)).message).toContain('follows entity 0v1, which has no Transform3');
  });
});

describe('a crowd', () => {
  it('swaps places across a ring without walking through each other', () => {
    for (const count of [2, 12]) {
      const scene = stage(field);
      const agents = Array.from({ length: count }, (_, i) => {
        const [x, z] = [6 * Math.cos((2 * Math.PI * i) / count), 6 * Math.sin((2 * Math.PI * i) / count)];
        return scene.add(point(x, z), { destination: point(-x, -z) });
      });
      let gap = Infinity;
      expect(scene.finish(() => (gap = Math.min(gap, leastGap(scene, agents))))).toBeLessThan(4.5);
      expect(gap).toBeGreaterThan(0.79);
    }
  });

  it('gets through one door from both sides, and stays on the mesh', () => {
    const scene = stage(rooms);
    const mesh = meshOf(rooms);
    const agents = Array.from({ length: 10 }, (_, i) => {
      const [x, z] = [i % 2 ? 8 : -8, 2 * (i >> 1) - 5];
      return scene.add(point(x, z), { destination: point(-x, z) });
    });
    let strays = 0;
    expect(
      scene.finish(() => (strays += agents.filter((agent) => !mesh.nearest(scene.at(agent), 1e-6)).length)),
    ).toBeLessThan(20);
    expect([strays, scene.events.length]).toEqual([0, 10]);
  });

  it('squeezes past where there is no room for two', () => {
    const scene = stage(baked([floor(12, 1.2), box(0, 0.8, 12, 0.2)], { cellSize: 0.1 }));
    const agents = [-5, 5].map((x) => scene.add(point(x, 0), { destination: point(-x, 0) }));
    expect(scene.finish()).toBeLessThan(10);
    expect(agents.map((agent) => Math.round(scene.at(agent).x))).toEqual([5, -5]);
  });

  it('spreads out from one spot, gathers round one goal, and comes to rest', () => {
    const scene = stage(field);
    const agents = Array.from({ length: 20 }, () => scene.add(point(-7, 0), { destination: point(6, 0) }));
    expect(scene.finish()).toBeLessThan(12);
    scene.run(60);
    const places = agents.map(scene.at);
    expect(Math.max(...places.map((place) => Vec3.distance(place, point(6, 0))))).toBeLessThan(4.5);
    expect(leastGap(scene, agents)).toBeGreaterThan(0.75);
    scene.run(10);
    expect(Math.max(...agents.map((agent, i) => Vec3.distance(scene.at(agent), places[i])))).toBeLessThan(
      0.01,
    );
  });

  it("goes round one who won't give way, and never moves it", () => {
    const scene = stage(field);
    const guard = scene.add(point(0, 0), { avoid: false });
    const passer = scene.add(point(-5, 0), { destination: point(5, 0) });
    const caller = scene.add(point(0, 5), { destination: point(0, 0) });
    expect(scene.finish()).toBeLessThan(6);
    expect([scene.at(guard), Math.round(scene.at(passer).x), scene.statusOf(caller)]).toEqual([
      point(0, 0),
      5,
      'arrived',
    ]);
  });

  it('takes turns to plan', () => {
    const scene = stage(rooms);
    scene.world.write(Navigation).plansPerTick = 2;
    const agents = Array.from({ length: 7 }, (_, i) =>
      scene.add(point(-8, i - 3), { destination: point(8, i - 3) }),
    );
    const walking = [];
    const isWalking = (agent) => Vec3.length(scene.world.get(agent, NavAgent).velocity) > 0;
    scene.run(4, () => walking.push(agents.filter(isWalking).length));
    expect(walking).toEqual([2, 4, 6, 7]);
  });

  it('plays the same when it is restored at every tick, into another simulation', () => {
    const wander = system('wander', [NavAgent], (tick, agent, entity) => {
      if (agent.status !== 'moving') goTo(tick, entity, readNavMesh(tick, MESH).randomPoint(tick.random));
    });
    const [straight, ...relay] = [0, 1, 2].map(() => stage(rooms, [wander]));
    for (const scene of [straight, relay[0]])
      for (let i = 0; i < 8; i++) scene.add(point(i - 9, 4), { speed: 8 });
    straight.run(200);
    for (let tick = 0; tick < 200; tick++) {
      relay[tick % 2].run(1);
      relay[1 - (tick % 2)].simulation.restore(relay[tick % 2].simulation.snapshot());
    }
    expect(straight.events.length).toBeGreaterThan(4);
    expect(relay[0].simulation.hash()).toBe(straight.simulation.hash());
  });
});
