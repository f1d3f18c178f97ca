import { createLog, memorySink, rules, system } from '../../../src/index.ts';
import { Game } from '../../../src/runtime/game/index.ts';
import { view3 } from '../../../src/view.ts';
import { Devices } from '../../../src/view/devices/index.ts';
import { loadFeatures } from '../../../src/view/features/index.ts';
import { loadRenderShaders } from '../../../src/view/render/index.ts';
import { present } from '../../../src/view/screens/index.ts';

/** A real game under `view3(definition)`, on any device. `assets` maps handles to what has been loaded. */
export async function rig(device, definition, options = {}) {
  const { start, each, assets = new Map(), manifest = { assets: {} } } = options;
  const gameRules = rules({ start, systems: [system('test', (tick) => each?.(tick))] });
  const game = new Game(
    { id: 'test', tickRate: 60, fingerprint: '', rules: gameRules, manifest },
    { seed: 1 },
  );
  const { backend } = device;
  const view = view3(definition);
  const [shaders, features] = await Promise.all([
    loadRenderShaders(backend),
    loadFeatures(view.features, { backend, assets, manifest }),
    view.solids.load(backend),
  ]);
  const sink = memorySink();
  const parts = {
    view,
    game,
    device,
    shaders,
    features,
    assets,
    devices: new Devices(),
    log: createLog({ sink }),
  };
  const { presenter } = present(gameRules.actions, parts);
  game.view = presenter;
  return {
    game,
    presenter,
    assets,
    world: game.simulation.world,
    frame: presenter.world,
    codes: () => sink.records.map(({ fields }) => fields.code),
    draw: () => game.draw(1, 1 / 60),
  };
}
