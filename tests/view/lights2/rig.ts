import {
  AmbientLight2,
  assetHandle,
  Camera2,
  createLog,
  DirectionalLight2,
  memorySink,
  PointLight2,
  rules,
  ShadowCaster2,
  Transform2,
} from '../../../src/index.ts';
import { Game } from '../../../src/runtime/game/index.ts';
import { lights2Feature, tilemapFeature } from '../../../src/view.ts';
import { Devices } from '../../../src/view/devices/index.ts';
import { loadFeatures } from '../../../src/view/features/index.ts';
import { loadRenderShaders } from '../../../src/view/render/index.ts';
import { present } from '../../../src/view/screens/index.ts';
import { contentOf, mapOf } from '../../sim/tilemap/kit.ts';
import { addImage } from '../screens/rig.ts';

const PLAN = [
  '############',
  '#.....#....#',
  '#.....#....#',
  '#..........#',
  '#.##.......#',
  '#.......#..#',
  '#..........#',
  '############',
];
export const BALL = assetHandle('image', 'ball');

const normalBytes = (x, y) => [128 + Math.round(x * 127), 128 + Math.round(y * 127), 255, 255];

/** Names another image as a map of this one, as its sidecar would. */
export function withMaps(assets, handle, maps) {
  Object.assign(assets.get(handle).entry, maps);
  return handle;
}

/** Bricks for the map, whose second tile is a floor, and a ball with two eyes that glow. */
function art() {
  const assets = new Map();
  const inBrick = (x, y) => [(x + (y & 8 ? 8 : 0)) % 16, y % 8];
  const sheet = addImage(assets, 'sheet', 64, 48, (x, y) => {
    const [across, down] = inBrick(x, y);
    return across === 0 || down === 0 ? [110, 95, 90, 255] : [200, 130, 105, 255];
  });
  addImage(assets, 'sheet-normals', 64, 48, (x, y) => {
    const [across, down] = inBrick(x, y);
    return normalBytes(
      across === 1 ? -0.6 : across === 15 ? 0.6 : 0,
      down === 1 ? 0.6 : down === 7 ? -0.6 : 0,
    );
  });
  withMaps(assets, sheet, { normals: 'sheet-normals' });
  const onBall = (x, y) => [(x - 11.5) / 12, (11.5 - y) / 12];
  const isEye = (x, y) => Math.abs(Math.abs(x - 11.5) - 4) < 2 && Math.abs(y - 8.5) < 2;
  addImage(assets, 'ball', 24, 24, (x, y) =>
    isEye(x, y) ? [255, 220, 40, 255] : [210, 210, 210, Math.hypot(...onBall(x, y)) < 1 ? 255 : 0],
  );
  addImage(assets, 'ball-normals', 24, 24, (x, y) => normalBytes(...onBall(x, y)));
  addImage(assets, 'ball-glow', 24, 24, (x, y) => (isEye(x, y) ? [255, 255, 255, 255] : [0, 0, 0, 255]));
  withMaps(assets, BALL, { normals: 'ball-normals', glow: 'ball-glow' });
  return assets;
}

/** A real game with 2D lights, a room's map and some art, on one device. */
export async function rig(device, { view = {}, features = [] } = {}) {
  const assets = art();
  const components = [AmbientLight2, DirectionalLight2, PointLight2, ShadowCaster2];
  const gameRules = rules({ components, systems: [] });
  const content = contentOf(mapOf({ columns: 12, rows: 8 }, (x, y) => (PLAN[y][x] === '#' ? 0 : undefined)));
  const game = new Game(
    { id: 'test', tickRate: 60, fingerprint: '', rules: gameRules, ...content },
    { seed: 1 },
  );
  const { backend } = device;
  const sink = memorySink();
  const { presenter } = present(gameRules.actions, {
    view,
    game,
    device,
    shaders: await loadRenderShaders(backend),
    features: await loadFeatures([tilemapFeature, lights2Feature, ...features], { backend, assets }),
    assets,
    devices: new Devices(),
    log: createLog({ sink }),
  });
  game.view = presenter;
  const frame = presenter.world;
  return {
    game,
    presenter,
    assets,
    frame,
    world: game.simulation.world,
    camera: frame.spawn(Transform2, Camera2),
    codes: () => sink.records.map(({ fields }) => fields.code),
  };
}
