import { describe, expect, test, vi } from 'vitest';
import { RaySceneBuilder } from '../../../src/core/rays/index.ts';
import { Camera3, DirectionalLight, Mesh, Transform3 } from '../../../src/index.ts';
import { pathTracing, screenReflections, tracedReflections, tracedShadows } from '../../../src/view.ts';
import { createNullDevice } from '../../../src/view/gpu/null/index.ts';
import { overfilledBy } from '../../../src/view/tracing/buffers.ts';
import { MOST_WORDS, Shelf } from '../../../src/view/tracing/shelf.ts';
import { rig } from '../effects/rig.ts';

async function open(effects, { without, ...graphics } = {}) {
  const device = createNullDevice({ without });
  const game = await rig(device, { effects, ...graphics });
  game.world.spawn(Transform3({ z: 5 }), Camera3);
  const box = game.world.spawn(Transform3(), Mesh({ shape: 'box' }));
  const dispatch = vi.spyOn(device, 'dispatch');
  const write = vi.spyOn(device, 'writeBuffer');
  /** Draws a frame, and gives the labels of what it ran and of the scene's buffers that it wrote. */
  function draw() {
    for (const spy of [dispatch, write]) spy.mockClear();
    game.draw();
    return {
      dispatched: dispatch.mock.calls.map(([{ pipeline }]) => pipeline.label),
      passes: device.frame.passes.map(({ label }) => label),
      written: write.mock.calls.map(([{ label }]) => label).filter((label) => label.startsWith('ray ')),
    };
  }
  return { ...game, device, box, draw };
}

const everyTracer = () => [tracedShadows(), tracedReflections(), screenReflections()];

describe('tracing effects', () => {
  test('take the place of screen-space reflections', async () => {
    const { dispatched, passes } = (await open(everyTracer())).draw();
    expect(dispatched).toEqual(['shadow rays', 'reflected rays']);
    expect(passes).not.toContain('reflections marching');
  });

  test.each([
    ['without compute', { without: ['compute'] }],
    ['below the high tier', { quality: 'medium' }],
  ])('leave the maps and the screen to do their work %s', async (_, options) => {
    const { dispatched, passes } = (await open(everyTracer(), options)).draw();
    expect(dispatched).toEqual([]);
    expect(passes).toEqual(expect.arrayContaining(['reflections marching', expect.stringMatching(/shadow/)]));
  });

  test('draw meshes as usual where paths cannot be traced, and say so', async () => {
    const game = await open([pathTracing()], { without: ['compute'] });
    expect(game.draw().passes).not.toContain('traced picture');
    expect(game.codes()).toEqual(['effect-unsupported']);
  });

  test('give way to the path tracer, which rests when its picture is finished', async () => {
    const game = await open([...everyTracer(), pathTracing({ samples: 2 })]);
    expect([1, 2, 3].map(() => game.draw().dispatched)).toEqual([['paths'], ['paths'], []]);
    game.world.despawn(game.box);
    expect(game.draw().dispatched).toEqual(['paths']);
  });

  test('trace no shadows for a sun that casts none', async () => {
    const game = await open([tracedShadows()]);
    game.world.spawn(DirectionalLight({ castShadows: false }));
    expect(game.draw().dispatched).toEqual([]);
  });

  test('upload no geometry again when a mesh moves, and nothing when none does', async () => {
    const game = await open(everyTracer());
    expect(game.draw().written).toContain('ray triangles');
    expect(game.draw().written).toEqual([]);
    game.world.add(game.box, Transform3({ x: 1 }));
    expect(game.draw().written).toEqual(['ray trees', 'ray records', 'ray tables']);
  });

  test('free all that they made', async () => {
    const paths = pathTracing();
    const game = await open([...everyTracer(), paths]);
    game.draw();
    const create = vi.spyOn(game.device, 'createTexture');
    game.draw();
    expect(create).not.toHaveBeenCalled();
    paths.enabled = false;
    game.draw();
    game.presenter.dispose();
    expect(game.device.live).toMatchObject({ buffers: 0, textures: 0, bindGroups: 0, pipelines: 0 });
  });

  test('know a scene that no buffer could hold', () => {
    const scene = new RaySceneBuilder().build({ instances: [] });
    expect(overfilledBy({ ...scene, vertices: { length: MOST_WORDS } })).toBeUndefined();
    expect(overfilledBy({ ...scene, vertices: { length: MOST_WORDS + 1 } })).toBe('vertices');
  });
});

test('a shelf holds its arrays through changes of their words and their lengths', async () => {
  const device = createNullDevice();
  const shelf = new Shelf(device, 'words');
  const last = Uint32Array.of(7, 8);
  for (const first of [[1, 2, 3], [1, 9, 3], [1], [1, 9, 3], [], [1, 2, 3, 4, 5, 6, 7, 8, 9]]) {
    expect(shelf.hold([Uint32Array.from(first), last])).toEqual([0, first.length]);
    const words = new Uint32Array(await device.readBuffer(shelf.buffer));
    expect([...words.subarray(0, first.length + 2)]).toEqual([...first, ...last]);
  }
});
