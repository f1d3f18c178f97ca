// Grids, navigation meshes and agents.
import assert from 'node:assert/strict';
import {
  assetHandle,
  fieldOfView,
  floodFill,
  flowField,
  goTo,
  NavAgent,
  navigate,
  Random,
  readNavMesh,
  Transform3,
} from '../../../dist/index.js';
import { inSquare, range, start } from '../game.js';

const mesh = assetHandle('navmesh', 'ground');

/** About that many cells, with a pillar in every five each way. */
function gridOf(size) {
  const side = Math.round(Math.sqrt(size));
  const cells = Uint8Array.from(
    { length: side * side },
    (_, at) => (at % side) % 5 === 2 && Math.floor(at / side) % 5 === 2,
  );
  return { width: side, height: side, cells, neighbors: 8 };
}

async function crowd(size) {
  const game = await start({ systems: [navigate] });
  const all = game.act((tick) =>
    range(size, (at) => {
      const { x, y } = inSquare(at, size, 56 / Math.sqrt(size));
      return tick.spawn(Transform3({ x: x - 28, z: y - 28 }), NavAgent({ mesh }));
    }),
  );
  return { game, all };
}

export default {
  'grid-fields': {
    size: 10_000,
    of: 'cells, in a flow field, a flood and a field of view',
    async run(size, time) {
      const grid = gridOf(size);
      const corner = { column: 0, row: 0 };
      let seen = 0;
      const [field, reached] = await time(() => [
        flowField(grid, corner),
        floodFill(grid, corner),
        fieldOfView(grid, corner, grid.width, () => seen++),
      ]);
      assert.equal(field.filter(Number.isFinite).length, reached);
      assert.ok(seen > 0);
    },
  },
  'mesh-paths': {
    size: 50,
    of: 'paths among 81 pillars',
    async run(size, time) {
      const ground = readNavMesh((await start()).world, mesh);
      const random = new Random(1);
      const anywhere = () => ground.randomPoint(random, { x: 3, y: 0, z: 3 });
      const paths = await time(() => range(size, () => ground.findPath(anywhere(), anywhere())));
      assert.ok(paths.every(({ complete }) => complete));
    },
  },
  'agents-walking': {
    size: 30,
    of: 'agents, for 30 ticks',
    async run(size, time) {
      const { game, all } = await crowd(size);
      game.act((tick) => all.forEach((one) => goTo(tick, one, { x: 27, y: 0, z: 27 })));
      await time(() => game.step(30));
      assert.ok(game.world.get(all[0], Transform3).x > -28);
    },
  },
  'agents-standing': {
    size: 50,
    of: 'agents with nowhere to go, for 30 ticks',
    async run(size, time) {
      const { game, all } = await crowd(size);
      await time(() => game.step(30));
      assert.equal(game.world.get(all[0], NavAgent).status, 'idle');
    },
  },
};
