import cover from '../../../src/view/render/cover.wesl';
import sprite from '../../../src/view/render/sprite.wesl';
import { Camera2, createLog, MapObject, memorySink, rules, system, Transform2 } from '../../../src/index.ts';
import { Game } from '../../../src/runtime/game/index.ts';
import { ActionMap, Devices } from '../../../src/view/devices/index.ts';
import { loadFeatures } from '../../../src/view/features/index.ts';
import { Presenter } from '../../../src/view/screens/index.ts';
import { tilemapFeature } from '../../../src/view/tilemap/index.ts';

/** A real game that draws maps, on one device. `content` has its manifest and data, and `assets` its images. */
export async function mapRig(device, { content, assets, view }) {
  let during;
  const gameRules = rules({ components: [MapObject], systems: [system('test', (tick) => during?.(tick))] });
  const game = new Game(
    { id: 'test', tickRate: 60, fingerprint: '', rules: gameRules, ...content },
    { seed: 1 },
  );
  const sink = memorySink();
  const devices = new Devices();
  const presenter = new Presenter({
    view,
    game,
    device,
    shaders: { sprite, cover },
    assets,
    devices,
    controls: new ActionMap(gameRules.actions, devices, () => {}),
    log: createLog({ sink }),
    features: await loadFeatures([tilemapFeature], { backend: device.backend }),
  });
  game.view = presenter;
  const frame = presenter.world;
  const camera = frame.spawn(Transform2, Camera2);
  return {
    game,
    presenter,
    frame,
    camera,
    world: game.simulation.world,
    warnings: () => sink.records.map(({ message }) => message),
    tick(run) {
      during = run;
      game.step();
      during = undefined;
    },
    /** Draws a frame from there. */
    look(x, y, { zoom = 1, rotation = 0 } = {}) {
      Object.assign(frame.write(camera, Transform2), { x, y, rotation });
      frame.write(camera, Camera2).zoom = zoom;
      game.draw();
    },
  };
}
