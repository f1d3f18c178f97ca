import { assetHandle, createLog, memorySink, rules, system } from '../../../src/index.ts';
import { Game, playbackOf } from '../../../src/runtime/game/index.ts';
import { particlesFeature, view } from '../../../src/view.ts';
import { Devices } from '../../../src/view/devices/index.ts';
import { loadFeatures } from '../../../src/view/features/index.ts';
import { loadRenderShaders } from '../../../src/view/render/index.ts';
import { present } from '../../../src/view/screens/index.ts';

export const effect = (name) => assetHandle('emitter', name);
export const encoded = (text) => new TextEncoder().encode(text);

/** A real game with these cooked effects, and its presenter on one device. */
export async function rig(device, effects, options = {}) {
  const { declare = view, definition, start, each, replay, assets = new Map() } = options;
  for (const [name, text] of Object.entries(effects)) assets.set(effect(name), encoded(text));
  const manifest = {
    assets: Object.fromEntries(Object.keys(effects).map((name) => [name, { kind: 'emitter' }])),
  };
  const gameRules = rules({ start, systems: [system('test', (tick) => each?.(tick))] });
  const project = { id: 'test', tickRate: 60, fingerprint: '', rules: gameRules, manifest };
  const game = new Game(project, { seed: 1, playback: replay && playbackOf(project, replay) });
  const { backend } = device;
  const shown = declare({ ...definition, features: [particlesFeature] });
  const [shaders, features] = await Promise.all([
    loadRenderShaders(backend),
    loadFeatures(shown.features, { backend, assets, manifest }),
    shown.solids?.load(backend),
  ]);
  const sink = memorySink();
  const parts = {
    view: shown,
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
    device,
    assets,
    world: game.simulation.world,
    frame: presenter.world,
    codes: () => sink.records.map(({ fields }) => fields.code),
    /** With a frame after every so many ticks, and after the last. */
    play(ticks, perFrame = 1) {
      for (let left = ticks; left > 0; left -= perFrame) {
        game.step(Math.min(left, perFrame));
        game.draw(1, Math.min(left, perFrame) / 60);
      }
      return this;
    },
  };
}
