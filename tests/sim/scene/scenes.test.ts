import { expect, test } from 'vitest';
import {
  assetHandle,
  childOf,
  component,
  despawnGroup,
  entity,
  event,
  findEntity,
  groupMembers,
  inScene,
  integer,
  isSceneLoaded,
  loadedScenes,
  loadScene,
  mapLevel,
  on,
  Persistent,
  resource,
  restartScene,
  spawnGroup,
  switchScene,
  system,
  Transform2,
  unloadScene,
} from 'tickwright';
import { decodeWorld, encodeWorld } from '../../../src/core/ecs/index.ts';
import { codeOf } from '../../support/errors.ts';
import { scene, stage } from './staging.ts';

const Opens = component('Opens', { door: entity() });
const [cave, hud, world] = [scene('cave'), scene('hud'), assetHandle('map', 'world')];
const FILES = {
  'bat.prefab': [
    { id: 'bat', Transform2: {} },
    { id: 'wing', parent: 'bat' },
  ],
  'cave.scene': [
    { id: 'l1', name: 'lever', Opens: { door: 'd1' } },
    { id: 'd1', name: 'door', active: false, Transform2: { x: 3 } },
    { id: 'b1', group: 'ambush', prefab: 'bat', Opens: { door: 'd1' } },
    { id: 'b2', group: 'ambush', parent: 'l1', prefab: 'bat', Opens: { door: 'b1/wing' } },
  ],
  'hud.scene': [{ id: 'd1', name: 'score' }],
  'ship.scene': [
    { id: 'ship', Transform2: { x: 10 }, Opens: { door: 'hero' } },
    { id: 'hero', parent: 'ship', Transform2: { x: 1 }, Persistent: {} },
    { id: 'hat', parent: 'hero' },
  ],
  'world.map': {
    levels: [
      { name: 'a', entities: [{ id: 'x' }] },
      { name: 'b/c', entities: [{ id: 'y', prefab: 'bat' }] },
    ],
  },
};

function loaded(...scenes) {
  const staged = stage(FILES);
  for (const each of scenes) loadScene(staged.tick, each);
  return staged;
}

test('entities are found by id or name, active or not, and references point ahead', () => {
  const { tick } = loaded(hud, cave);
  const door = findEntity(tick, 'door');
  expect([tick.get(findEntity(tick, 'l1'), Opens).door, tick.isActive(door)]).toEqual([door, false]);
  expect([findEntity(tick, 'd1'), findEntity(tick, 'd1', hud)]).toEqual([door, findEntity(tick, 'score')]);
  tick.despawn(door);
  expect([findEntity(tick, 'door'), findEntity(tick, 'b1')]).toEqual([null, null]);
});

test('unloading takes what a scene spawned and what joined it, and nothing else', () => {
  const { tick } = loaded(hud, cave);
  const [stray, moved] = [tick.spawn(), findEntity(tick, 'door')];
  tick.add(moved, inScene(tick, hud));
  tick.spawn(inScene(tick, cave));
  tick.spawn(childOf(findEntity(tick, 'lever')));
  spawnGroup(tick, cave, 'ambush');
  expect([unloadScene(tick, cave), unloadScene(tick, cave)]).toEqual([true, false]);
  expect([tick.entityCount, tick.isAlive(stray), tick.isAlive(moved)]).toEqual([3, true, true]);
  expect(loadedScenes(tick)).toEqual([hud]);
  expect(codeOf(() => inScene(tick, cave))).toBe('scene-not-loaded');
  expect(codeOf(() => loadScene(tick, hud))).toBe('scene-loaded');
});

test('a spawn group comes and goes on demand, and refers to what is alive', () => {
  const { tick } = loaded(cave);
  expect(spawnGroup(tick, cave, 'ambush')).toHaveLength(4);
  expect(tick.get(findEntity(tick, 'b1'), Opens).door).toBe(findEntity(tick, 'door'));
  expect(tick.get(findEntity(tick, 'b2'), Opens).door).toBe(findEntity(tick, 'b1/wing'));
  for (const id of ['b1', 'door']) tick.despawn(findEntity(tick, id));
  expect(groupMembers(tick, cave, 'ambush')).toHaveLength(2);
  expect(spawnGroup(tick, cave, 'ambush')).toHaveLength(2);
  expect(tick.get(findEntity(tick, 'b1'), Opens).door).toBe(null);
  despawnGroup(tick, cave, 'ambush');
  expect(tick.entityCount).toBe(1);
  tick.despawn(findEntity(tick, 'lever'));
  expect(spawnGroup(tick, cave, 'ambush')).toEqual([findEntity(tick, 'b1'), findEntity(tick, 'b1/wing')]);
  expect(codeOf(() => spawnGroup(tick, cave, 'ambsh'))).toBe('spawn-group-unknown');
});

test('a persistent entity outlives its scene where it stood, and is not spawned twice', () => {
  const { tick } = loaded(scene('ship'));
  const hero = findEntity(tick, 'hero');
  switchScene(tick, hud);
  expect([tick.entityCount, tick.parentOf(hero), tick.get(hero, Transform2).x]).toEqual([3, null, 11]);
  switchScene(tick, scene('ship'));
  expect([tick.entityCount, tick.get(findEntity(tick, 'ship'), Opens).door]).toEqual([3, hero]);
  tick.remove(hero, Persistent);
  unloadScene(tick, scene('ship'));
  expect(tick.entityCount).toBe(0);
});

test("a map's levels load and unload as scenes", () => {
  const second = mapLevel(world, 'b/c');
  const { tick } = loaded(second, world);
  expect(loadedScenes(tick)).toEqual([mapLevel(world, 'a'), second]);
  unloadScene(tick, mapLevel(world, 'a'));
  expect([isSceneLoaded(tick, world), tick.entityCount]).toEqual([false, 2]);
  expect(codeOf(() => loadScene(tick, mapLevel(world, 'z')))).toBe('level-unknown');
});

test('scenes rewind, and survive encoding by name', () => {
  const { tick, simulation } = loaded(cave);
  const [before, encoded, door] = [
    simulation.snapshot(),
    JSON.stringify(encodeWorld(tick)),
    findEntity(tick, 'door'),
  ];
  const play = () => {
    spawnGroup(tick, cave, 'ambush');
    restartScene(tick);
    switchScene(tick, hud);
    expect(findEntity(tick, 'door')).toBe(null);
    return tick.hash();
  };
  const hash = play();
  for (const snapshot of [before, decodeWorld(JSON.parse(encoded), simulation.rules.findKind)]) {
    simulation.restore(snapshot);
    expect([loadedScenes(tick), findEntity(tick, 'door')]).toEqual([[cave], door]);
    expect(play()).toBe(hash);
  }
});

test('after restarts, nothing of the old scene hears an event or keeps its state', () => {
  const Bell = event('Bell', {});
  const Heard = resource('Heard', { times: integer() });
  const { tick, simulation } = stage(FILES, {
    start: (first) => loadScene(first, cave),
    systems: [
      system('restart', (now) => {
        now.write(findEntity(now, 'door'), Transform2).x = 99;
        now.spawn(Opens, inScene(now, cave));
        spawnGroup(now, cave, 'ambush');
        restartScene(now, cave);
        now.emit(Bell);
      }),
      on('hear', Bell, (now) => now.each([Opens], () => now.write(Heard).times++)),
    ],
  });
  const oldLever = findEntity(tick, 'lever');
  for (let i = 0; i < 5; i++) simulation.step();
  expect([tick.get(Heard).times, tick.entityCount, tick.isAlive(oldLever)]).toEqual([5, 2, false]);
  expect(tick.get(findEntity(tick, 'door'), Transform2).x).toBe(3);
});

test("a switch to what can't be loaded unloads nothing", () => {
  const { tick } = stage(FILES);
  loadScene(tick, cave);
  expect(codeOf(() => switchScene(tick, mapLevel(world, 'nowhere')))).toBe('level-unknown');
  expect(isSceneLoaded(tick, cave)).toBe(true);
});

test('a persistent child of an inactive parent stays inactive when it is set free', () => {
  const { tick } = stage(FILES);
  loadScene(tick, scene('ship'));
  const hero = findEntity(tick, 'hero');
  tick.setActive(findEntity(tick, 'ship'), false);
  unloadScene(tick, scene('ship'));
  expect([tick.isAlive(hero), tick.isActive(hero)]).toEqual([true, false]);
});
