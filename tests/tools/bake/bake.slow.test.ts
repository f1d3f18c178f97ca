import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bundlePlayer, ENGINES } from '../../support/other-engines.ts';
import { cli, scratchProject, writeFiles } from '../../support/projects.ts';

const RULES = `import { content } from '#content';
import { findPath, goTo, loadScene, NavAgent, navigate, number, prepareGrid, readNavMesh, resource, rules, system, Transform3, fieldOfView } from 'tickwright';
const Sum = resource('Sum', { value: number() });
export default rules({
  start(tick) {
    loadScene(tick, content.yard);
    for (let i = 0; i < 12; i++) tick.spawn(Transform3({ x: i - 6, z: 4 }), NavAgent({ mesh: content.ground, speed: 6 }));
  },
  systems: [
    system('wander', [NavAgent], (tick, agent, entity) => {
      if (agent.status !== 'moving') goTo(tick, entity, readNavMesh(tick, content.ground).randomPoint(tick.random));
    }),
    navigate,
    system('search', (tick) => {
      if (tick.number % 20 > 0) return;
      const cells = Uint8Array.from({ length: 400 }, () => Number(tick.random.chance(0.2)));
      const grid = { width: 20, height: 20, cells, neighbors: tick.random.pick([4, 6, 8] as const) };
      const [from, to] = [{ column: 1, row: 1 }, { column: 18, row: 15 }];
      const note = (column: number, row: number) => (tick.write(Sum).value = (tick.get(Sum).value * 31 + column + 20 * row) % 1e9);
      for (const path of [findPath(grid, from, to), prepareGrid(grid).findPath(from, to)])
        for (const { column, row } of path?.cells ?? []) note(column, row);
      fieldOfView(grid, to, 9, note);
    }),
  ],
});`;

const yard = (x) => ({
  version: 1,
  entities: [
    { id: 'floor', Mesh: { shape: 'plane' }, Transform3: { scale: { x: 16, z: 12 } } },
    { id: 'wall', Mesh: {}, Transform3: { x, y: 1, scale: { x: 5, y: 2 } } },
  ],
});

test('a game is baked, plays alike on every engine, and is told when its bake is stale', async () => {
  const cwd = scratchProject({
    'rules/index.ts': RULES,
    'content/yard.scene.json': yard(0),
    'content/ground.navmesh.json': { version: 1, scene: 'yard' },
  });
  const file = 'content/ground.navmesh.baked';
  expect(await cli(cwd, 'bake', '--json')).toMatchObject({
    code: 0,
    stderr: '',
    json: { baked: 1, current: 0, meshes: [{ name: 'ground', file, triangles: 14 }] },
  });

  const run = await cli(cwd, 'run', '--ticks', '400', '--record', 'run.json', '--json');
  expect(run).toMatchObject({ code: 0, stderr: '' });
  const replay = JSON.parse(readFileSync(join(cwd, 'run.json'), 'utf8'));
  const player = await bundlePlayer(join(cwd, '.tickwright/project.ts'), replay);
  for (const engine of ENGINES.filter(({ installed }) => installed))
    expect(engine.run(player), engine.name).toEqual({
      verifying: true,
      divergence: null,
      hash: run.json.hash,
    });

  writeFiles(cwd, { 'content/yard.scene.json': yard(2) });
  expect(await cli(cwd, 'check', '--json')).toMatchObject({
    code: 1,
    json: { problems: [{ file: 'content/ground.navmesh.json', code: 'bake-stale' }] },
  });
  expect(await cli(cwd, 'run', '--ticks', '1')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('[bake-stale]'),
  });
});

test('light is baked on threads, and check says when it is missing', async () => {
  const volume = {
    id: 'volume',
    IrradianceVolume: { size: { x: 2, y: 1, z: 1 }, samples: 16 },
    Transform3: { y: 1, z: 2 },
  };
  const cwd = scratchProject({
    'content/yard.scene.json': { version: 1, entities: [...yard(0).entities, volume] },
  });
  expect(await cli(cwd, 'check', '--json')).toMatchObject({
    code: 1,
    json: { problems: [{ file: 'content/yard.scene.json', code: 'bake-missing' }] },
  });
  expect(await cli(cwd, 'bake', '--threads', '1')).toMatchObject({
    code: 0,
    stdout: 'content/yard.light.baked: 1 volume of 12 probes (0 moved, 0 buried).\n',
  });
});
