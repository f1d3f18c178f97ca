import { describe, expect, test } from 'vitest';
import {
  childOf,
  command,
  DrawGroup,
  event,
  integer,
  resource,
  Shape,
  Sprite,
  Transform2,
  write,
} from '../../../src/index.ts';
import { view } from '../../../src/view.ts';
import { at, quadsOf, recorded } from './recorded.ts';
import { addImage } from './rig.ts';

const Score = resource('Score', { points: integer() });
const Collected = event('Collected', { worth: integer() });

describe("a game's view", () => {
  test('hears events, values and replies at frame time, before its update', () => {
    const heard = [];
    const buy = command('buy', {}, () => 'poor');
    const { game, tick } = recorded({
      commands: [buy],
      view: view({
        start(frame) {
          frame.subscribe(Collected, ({ worth }) => heard.push(`event ${worth}`));
          frame.subscribe(
            (world) => world.get(Score).points,
            (points) => heard.push(`points ${points}`),
          );
          frame.send(buy, {}, { reply: ({ reason }) => heard.push(reason) });
        },
        update: (frame) => heard.push(`update ${frame.tick} ${frame.alpha} ${frame.dt} ${frame.time}`),
      }),
    });
    tick((rules) => {
      rules.emit(Collected, { worth: 5 });
      rules.write(Score).points = 5;
    });
    expect(heard).toEqual([]);
    game.draw(0.5, 2);
    game.draw(1, 1);
    expect(heard).toEqual(['points 0', 'poor', 'event 5', 'points 5', 'update 1 0.5 2 2', 'update 1 1 1 3']);
  });

  test('hears nothing more once it unsubscribes, even what was waiting', () => {
    const { game, frame, tick } = recorded();
    const heard = [];
    const stop = frame.subscribe(Collected, ({ worth }) => {
      heard.push(worth);
      stop();
    });
    tick((rules) => [1, 2].forEach((worth) => rules.emit(Collected, { worth })));
    game.draw();
    expect(heard).toEqual([1]);
  });

  test('is refused any change to the simulated world', () => {
    const { frame } = recorded();
    expect(() => frame.game.each([write(Transform2)], () => {})).toThrow('view-write-refused');
    expect(() => frame.game.spawn(Transform2)).toThrow('view-write-refused');
    expect(frame.game.count([Transform2])).toBe(0);
  });

  test('is checked as it is declared', () => {
    expect(() => view({ screen: { width: 0, height: 9 } })).toThrow('view-invalid');
    expect(() => view({ screen: { width: 9, height: 9, scaling: 'intger' } })).toThrow('integer');
  });

  test('overrides how an entity and its children are drawn, for one frame', async () => {
    const { world, frame, image, draw } = recorded();
    const [hero, hidden] = [0, 1].map(() => world.spawn(Transform2, Sprite({ image })));
    world.spawn(at(5, 0), Shape, childOf(hero));
    const usual = await draw();
    frame.override(hero, { tint: '#f00', frame: 7 });
    frame.override(hero, { offset: { y: 10 }, scale: 2 });
    frame.override(hidden, { visible: false });
    expect(frame.poseOf(hero)).toEqual({ x: 0, y: 10, rotation: 0, scaleX: 2, scaleY: 2 });
    expect(await draw()).toMatchObject([
      { frame: 7, color: 0xff0000ff, y: 40 },
      { frame: 'shape', x: 110, y: 40 },
    ]);
    expect(await draw()).toEqual(usual);
  });

  test('squashes an entity by a scale for each axis', async () => {
    const { world, frame, draw } = recorded();
    const hero = world.spawn(Transform2({ scaleX: 3 }), Shape);
    await draw();
    frame.override(hero, { scale: { x: 2, y: 0.5 } });
    expect(frame.poseOf(hero)).toMatchObject({ scaleX: 6, scaleY: 0.5 });
  });

  test('has debug lines for one frame, outside its own world', async () => {
    const { frame, frames } = recorded();
    frame.debug.line({ x: 0, y: 0 }, { x: 9, y: 9 });
    expect(frame.entityCount).toBe(0);
    expect(await frames()).toEqual(['shape']);
    expect(await frames()).toEqual([]);
  });

  test("leaves the game's hash as it would be unseen", () => {
    const hashes = [true, false].map((seen) => {
      const { game, world, frame, image, eachTick } = recorded();
      if (!seen) game.view = undefined;
      const root = world.spawn(Transform2, DrawGroup({ opacity: 0.5 }));
      eachTick((rules) =>
        rules.spawn(at(rules.number, 0), Sprite({ image, ySort: true }), Shape, childOf(root)),
      );
      for (let i = 0; i < 20; i++) {
        if (seen) frame.override(root, { offset: { x: i } });
        game.frame(i * 17);
        if (seen) frame.pick({ x: 100, y: 50 });
      }
      return game.simulation.hash();
    });
    expect(hashes[0]).toBe(hashes[1]);
  });
});

describe('a presenter', () => {
  function busy() {
    const opened = recorded();
    const { world, images } = opened;
    const group = world.spawn(Transform2, DrawGroup({ opacity: 0.5 }), Shape);
    images.forEach((image, i) =>
      world.spawn(at(i, 0), Sprite({ image }), ...(i % 2 ? [childOf(group)] : [])),
    );
    return opened;
  }

  test('rebuilds everything on a fresh device after a loss', async () => {
    const { device, presenter, game, draw } = busy();
    const before = await draw();
    const live = { ...device.live };
    device.simulateLoss();
    game.draw();
    const fresh = await device.recover();
    presenter.setDevice(fresh);
    game.draw();
    expect(await quadsOf(fresh)).toEqual(before);
    expect(fresh.live).toEqual(live);
  });

  test('picks up a changed image when it is given its device again', async () => {
    const { world, image, assets, device, presenter, draw } = recorded();
    world.spawn(Transform2, Sprite({ image }));
    await draw();
    addImage(assets, image.name, 10, 6, () => [0, 0, 0, 0]);
    presenter.setDevice(device);
    expect(await draw()).toMatchObject([{ box: [-5, -3, 10, 6], imageWidth: 10 }]);
  });

  test('makes no more GPU objects as frames go by or the canvas is resized', async () => {
    const { device, canvas, draw, presenter } = busy();
    await draw();
    const count = device.objects.size;
    canvas.width = 300;
    for (let i = 0; i < 3; i++) await draw();
    expect(device.objects.size).toBe(count);
    expect(presenter.stats).toMatchObject({ shots: 1, quads: 13, draws: 3 });
  });

  test('leaves no GPU object behind, and draws no more', async () => {
    const { device, presenter, draw, game } = busy();
    await draw();
    presenter.dispose();
    game.draw();
    expect(Object.values(device.live).filter(Boolean)).toEqual([]);
    expect(device.framesPresented).toBe(1);
  });
});
