import cover from '../../../src/view/render/cover.wesl';
import sprite from '../../../src/view/render/sprite.wesl';
import { assetHandle, createLog, memorySink, rules, system } from '../../../src/index.ts';
import { Game } from '../../../src/runtime/game/index.ts';
import { ActionMap, Devices } from '../../../src/view/devices/index.ts';
import { Presenter } from '../../../src/view/screens/index.ts';

/** A real game and its presenter on one device, put together as a host does. */
export function rig(device, { view, assets = new Map(), cssSize, commands } = {}) {
  let during;
  const gameRules = rules({ commands, systems: [system('test', (tick) => during?.(tick))] });
  const game = new Game({ id: 'test', tickRate: 60, fingerprint: '', rules: gameRules }, { seed: 1 });
  const sink = memorySink();
  const devices = new Devices();
  const controls = new ActionMap(gameRules.actions, devices, (...args) => presenter.toWorld(...args));
  const log = createLog({ sink });
  const presenter = new Presenter({
    view,
    game,
    device,
    shaders: { sprite, cover },
    assets,
    devices,
    controls,
    log,
    cssSize,
  });
  game.view = presenter;
  return {
    game,
    presenter,
    world: game.simulation.world,
    frame: presenter.world,
    warnings: () => sink.records.map(({ message }) => message),
    /** Has every tick from now on run this. */
    eachTick: (run) => (during = run),
    tick(run) {
      during = run;
      game.step();
      during = undefined;
    },
  };
}

/** Makes an image from `paint(x, y)`, which gives RGBA bytes, cut into a row of frames. */
export function addImage(assets, name, width, height, paint, { frameWidth = width, filter } = {}) {
  const pixels = new Uint8Array(width * height * 4);
  for (let i = 0; i < width * height; i++) pixels.set(paint(i % width, Math.floor(i / width)), i * 4);
  const frames = Array.from({ length: width / frameWidth }, (_, i) => ({
    x: i * frameWidth,
    y: 0,
    width: frameWidth,
    height,
  }));
  const handle = assetHandle('image', name);
  assets.set(handle, { entry: { width, height, frames, filter }, pixels });
  return handle;
}
