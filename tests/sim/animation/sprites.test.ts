import { expect, test } from 'vitest';
import { assetHandle, play, Sprite, SpriteAnimator } from 'tickwright';
import { thrownBy } from '../../support/errors.ts';
import { grid, hero, theatre } from './puppet.ts';

function flipping(fields, { image = hero, tickRate = 10 } = {}) {
  const game = theatre({ tickRate });
  const sprite = game.world.spawn(Sprite({ image }), SpriteAnimator(fields));
  const frames = (ticks) =>
    Array.from({ length: ticks }, () => (game.step(), game.world.get(sprite, Sprite).frame)).join('');
  return { ...game, sprite, frames };
}

test.for([
  [{ clip: 'run' }, '1231231231'],
  [{ clip: 'back' }, '3213213213'],
  [{ clip: 'sway' }, '1232123212'],
  [{ clip: 'bow' }, '3212321111'],
  [{ clip: 'sway', repeat: 1 }, '1233333333'],
  [{ clip: 'sway', repeat: 2 }, '1232111111'],
  [{ clip: 'run', repeat: 2, direction: 'reverse' }, '3213211111'],
  [{ clip: 'run', speed: -1 }, '3213213213'],
  [{ clip: 'run', speed: -1, repeat: 1 }, '3211111111'],
  [{ clip: 'run', rate: 5 }, '1122331122'],
  [{ clip: 'run', time: 0.1, speed: 0 }, '2222222222'],
  [{ from: 2 }, '2355234552'],
])('%o shows the frames %s', ([fields, frames]) => {
  expect(flipping(fields).frames(10)).toBe(frames);
});

test("each frame gets exactly its duration's ticks, loop after loop, and is written only when it changes", () => {
  const { world, step, frames } = flipping({ clip: 'run' }, { tickRate: 60 });
  expect(frames(18 * 20)).toBe('111111222222333333'.repeat(20));
  step();
  const changes = world.track(Sprite);
  changes.clear();
  step(5);
  expect(changes.any).toBe(false);
});

test('a tag ends after its repeats, on its last frame', () => {
  const { world, sprite, frames, heard } = flipping({ clip: 'hit' }, { tickRate: 20 });
  expect([frames(9), heard()]).toEqual(['455554555', []]);
  expect([frames(4), heard(), world.get(sprite, SpriteAnimator).ended]).toEqual(['5555', ['ended'], true]);
});

test('a grid plays a range at a rate', () => {
  expect(flipping({ from: 4, to: 6 }, { image: grid }).frames(7)).toBe('4564564');
  const fields = { from: 7, to: 9, rate: 5, direction: 'pingpong' };
  expect(flipping(fields, { image: grid }).frames(10)).toBe('7788998877');
  expect(flipping({ from: 7, to: 7, direction: 'pingpong' }, { image: grid }).frames(3)).toBe('777');
});

test.for([1, -1])(
  "a cel's note is heard in the tick in which its frame comes up, at the speed %i",
  (speed) => {
    const { frames, heard } = flipping({ clip: 'sway', speed }, { tickRate: 20 });
    const ticks = Array.from({ length: 8 }, () => frames(1) + heard().join());
    expect(ticks).toEqual(
      speed > 0
        ? ['1', '1', '2step', '2', '3', '3', '2step', '2']
        : ['2step', '2', '3', '3', '2step', '2', '1', '1'],
    );
  },
);

test('another tag starts afresh, whether it is written or played, and the same one goes on', () => {
  const { world, sprite, frames } = flipping({ clip: 'run' });
  frames(2);
  world.write(sprite, SpriteAnimator).clip = 'back';
  expect(frames(1)).toBe('3');
  play(world, sprite, 'back');
  expect(frames(1)).toBe('2');
  play(world, sprite, 'run', { loop: false });
  expect(frames(5)).toBe('12333');
  play(world, sprite, 'run', { time: 0 });
  expect(frames(4)).toBe('1231');
  play(world, sprite, { from: 0, to: 1, rate: 5 });
  expect(frames(5)).toBe('00110');
});

test.for([
  [{ clip: 'rnu' }, hero, 'Did you mean "run"? [tag-unknown]'],
  [{ clip: 'constructor' }, hero, '[tag-unknown]'],
  [{ clip: 'run' }, grid, 'The image "grid" has no tags. Give its frames'],
  [{ from: 5, to: 2 }, grid, 'from 5 to 2'],
  [{ from: 0, to: 1e9 }, grid, '[animation-invalid]'],
  [{ from: 9 }, hero, '[animation-invalid]'],
  [{ clip: 'run', rate: NaN }, hero, 'the rate NaN'],
])('%o is refused', ([fields, image, text]) => {
  expect(thrownBy(flipping(fields, { image }).step).message).toContain(text);
});

test('it needs a Sprite, and waits for an image', () => {
  const { world, sprite, frames, step } = flipping({ clip: 'run' }, { image: null });
  expect(frames(2)).toBe('00');
  world.write(sprite, Sprite).image = hero;
  expect(frames(2)).toBe('12');
  world.remove(sprite, Sprite);
  expect(thrownBy(step).code).toBe('sprite-missing');
});

test("a tag that has ended takes the frame of another image's tag", () => {
  const armoured = { frames: [], tags: { run: { frames: [7, 8, 9], direction: 'forward', repeat: 0 } } };
  const { world, step } = theatre({ tickRate: 10, files: { 'armoured.image': armoured } });
  const sprite = world.spawn(Sprite({ image: hero }), SpriteAnimator({ clip: 'run', repeat: 1 }));
  step(5);
  world.write(sprite, Sprite).image = assetHandle('image', 'armoured');
  step();
  expect(world.get(sprite, Sprite).frame).toBe(9);
});
