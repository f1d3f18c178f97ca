import { Transform2, Vec2 } from 'tickwright';
import { simulate } from 'tickwright/testing';
import { driveUi } from 'tickwright/ui';
import { openAudio } from 'tickwright/view';
import { expect, test } from 'vitest';
import project from '#project';
import { Bell, BELLS, Walker } from '../rules/index.ts';

async function start() {
  const game = await simulate(project, { seed: 1, view: true });
  const audio = openAudio(game.display.presenter.world);
  const heard = (name: string) => audio.recording!.heard.find((played) => played.name === name);
  return { game, audio, heard };
}

test('the fountain is on the left, and grows louder on the way there', async () => {
  const { game, heard } = await start();
  game.step(5);
  const { gain, pan } = heard('sfx/fountain')!;
  game.hold('move', { x: -1, y: 0 }).step(80);
  expect(pan).toBeLessThan(-0.5);
  expect(heard('sfx/fountain')!.gain).toBeGreaterThan(4 * gain);
});

test('the last bell sounds a fanfare, which ducks the music and outlasts the hail', async () => {
  const { game, audio, heard } = await start();
  const { names } = audio.recording!;
  expect(names).toContain('music/day');
  game.until(() => {
    const [bell] = game.world.all([Bell]);
    const way = Vec2.subtract(game.world.get(bell!, Transform2), game.one(Walker, Transform2));
    game.hold('move', Vec2.normalize(way));
    return heard('sfx/fanfare') !== undefined;
  });
  expect(audio.recording!.names.filter((name) => name === 'sfx/chime')).toHaveLength(BELLS - 1);
  game.hold('hail');
  const voices = Array.from({ length: 40 }, () => game.step() && audio.stats.voices);
  expect(Math.max(...voices)).toBe(32);
  expect([heard('music/day')!.gain, heard('sfx/fanfare')!.gain]).toEqual([0.15, 1]);
});

test('night brings streamed music, and a pause holds the garden but not the music', async () => {
  const { game, audio } = await start();
  const user = driveUi(game);
  user.click('switch', 'Night');
  game.step(130);
  user.click('switch', 'Pause');
  game.step(2);
  expect(audio.recording!.heard).toMatchObject([{ name: 'music/night', isStreamed: true, gain: 1 }]);
});
