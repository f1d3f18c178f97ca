import cover from '../../../src/view/render/cover.wesl';
import sprite from '../../../src/view/render/sprite.wesl';
import {
  actions,
  axis,
  axis2,
  button,
  createLog,
  memorySink,
  rules,
  system,
  text,
} from '../../../src/index.ts';
import { Game } from '../../../src/runtime/game/index.ts';
import { ActionMap, Devices } from '../../../src/view/devices/index.ts';
import { loadFeatures } from '../../../src/view/features/index.ts';
import { Presenter } from '../../../src/view/screens/index.ts';
import { driveUi, openUi, uiFeature } from '../../../src/view/ui/index.ts';

const Controls = actions({
  fire: button({
    keys: ['Space', 'Enter', 'Escape', 'KeyF'],
    pad: ['south', 'east'],
    mouse: 'left',
    touch: true,
  }),
  move: axis2({ keys: ['wasd', 'arrows'], pad: 'leftStick', touch: true, mouse: true }),
  zoom: axis({ wheel: true }),
  chat: text(),
});
const manifest = { assets: {} };
const loaded = {};

/** A real game with a UI, on one device. `heard` has all that the game's rules have been given. */
export async function uiRig(device, { view, cssSize, assets = new Map() } = {}) {
  const heard = new Set();
  const listen = system('listen', (tick) => {
    const { fire, move, zoom, chat } = tick.input(Controls, 0);
    for (const [name, value] of Object.entries({ ...fire, move: move.x || move.y, zoom, chat }))
      if (value) heard.add(name);
  });
  const gameRules = rules({ actions: Controls, systems: [listen] });
  const game = new Game(
    { id: 'test', tickRate: 60, fingerprint: '', rules: gameRules, manifest },
    { seed: 1 },
  );
  const sink = memorySink();
  const devices = new Devices();
  const controls = new ActionMap(Controls, devices, () => {});
  const { backend } = device;
  const presenter = new Presenter({
    view,
    game,
    device,
    assets,
    devices,
    controls,
    cssSize,
    shaders: { sprite, cover },
    log: createLog({ sink }),
    features: await (loaded[backend] ??= loadFeatures([uiFeature], { backend, assets, manifest })),
  });
  game.view = presenter;
  game.actions = { sample: (players) => players.map((player) => controls.sample(player)) };
  function step(frames = 1) {
    game.stepAndDraw(frames, () => {
      devices.beginFrame();
      presenter.tell('beginFrame');
    });
  }
  const ui = openUi(presenter.world);
  return {
    game,
    presenter,
    device,
    devices,
    controls,
    step,
    ui,
    heard,
    frame: presenter.world,
    user: driveUi({ display: { presenter }, step }),
    warnings: () => sink.records.map(({ message }) => message),
    show(content, options) {
      const layer = ui.show(content, options);
      step();
      return layer;
    },
  };
}
