import { expect, test } from 'vitest';
import { openScreens, screensFeature } from '../../../src/ui.ts';
import { audioFeature, view } from '../../../src/view.ts';
import { rig, sound } from './rig.ts';

test('a paused sound outlasts the menus above its screen, and ends with that screen', async () => {
  const { game, audio, frame } = await rig({
    shown: () => view({ features: [audioFeature, screensFeature] }),
  });
  const [play, menu] = [
    { name: 'play', open() {} },
    { name: 'menu', overlay: true, open() {} },
  ];
  const screens = openScreens(frame, { first: play });
  const voices = [audio.play(sound('jingle')), audio.play(sound('hum'), { loop: true })];
  const states = () => voices.map(({ state }) => state);
  game.step(2);
  screens.push(menu);
  screens.push({ name: 'map', open() {} });
  game.step(2);
  screens.pop();
  screens.pop();
  game.step(2);
  expect(states()).toEqual(['playing', 'playing']);
  screens.push(menu);
  game.step(2);
  screens.pop();
  screens.reset(play);
  game.step(2);
  expect(states()).toEqual(['ended', 'playing']);
});
