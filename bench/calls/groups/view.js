// Text, languages, sound, particles and a terminal's cells.
import assert from 'node:assert/strict';
import { assetHandle, Emitter, SoundSource, Transform2 } from '../../../dist/index.js';
import { Encoder, Grid, wrap } from '../../../dist/terminal.js';
import {
  audioFeature,
  burst,
  localeFeature,
  openAudio,
  openLocale,
  openTypesetter,
  particleCount,
  particlesFeature,
  textFeature,
} from '../../../dist/view.js';
import { inSquare, range, start } from '../game.js';

const hum = assetHandle('sound', 'hum');
const words = (size) => range(size, (at) => ['the', 'harbour', 'was', 'quiet,', 'and'][at % 5]).join(' ');
const viewed = (...features) => start({}, { features });

export default {
  'text-wrap': {
    size: 1000,
    of: 'words',
    async run(size, time) {
      const typesetter = openTypesetter((await viewed(textFeature)).frame);
      const text = words(size);
      const { lines, width } = await time(() => typesetter.layout(text, {}, { width: 300 }));
      assert.ok(width <= 300 && lines.at(-1).end === text.length);
    },
  },
  'text-carets': {
    size: 1000,
    of: 'words, each found by its caret and back',
    async run(size, time) {
      const layout = openTypesetter((await viewed(textFeature)).frame).layout(
        words(size),
        {},
        { width: 300 },
      );
      const indices = range(size, (at) => at * 5);
      const back = ({ x, y }) => layout.indexAt(x, y + 1);
      assert.deepEqual(await time(() => indices.map((index) => back(layout.caretAt(index)))), indices);
    },
  },
  messages: {
    size: 2000,
    of: 'messages with a name and a plural',
    async run(size, time) {
      const { t } = openLocale((await viewed(localeFeature)).frame, assetHandle('strings', 'en'));
      const said = await time(() => range(size, (n) => t('coins', { name: 'Ada', n: n % 100 })));
      assert.equal(said[1], 'Ada has 1 coin');
    },
  },
  'audio-plays': {
    size: 300,
    of: 'sounds asked for in one frame',
    async run(size, time) {
      const game = await viewed(audioFeature);
      const audio = openAudio(game.frame);
      await time(() => {
        for (let at = 0; at < size; at++) audio.play(hum, { volume: (at + 1) / size });
        game.step(2);
      });
      assert.equal(audio.recording.heard.length, 8);
    },
  },
  'audio-sources': {
    size: 100,
    of: 'looping sources with places, for 30 frames',
    async run(size, time) {
      const game = await viewed(audioFeature);
      const audio = openAudio(game.frame);
      game.act((tick) =>
        range(size, (at) =>
          tick.spawn(Transform2(inSquare(at, size, 20)), SoundSource({ sound: hum, loop: true, range: 400 })),
        ),
      );
      await time(() => game.step(30));
      assert.equal(audio.recording.heard.length, 32);
    },
  },
  emitters: {
    size: 50,
    of: 'emitters, for 30 frames',
    async run(size, time) {
      const game = await viewed(particlesFeature);
      const effect = assetHandle('emitter', 'sparks');
      game.act((tick) =>
        range(size, (at) => tick.spawn(Transform2(inSquare(at, size, 5)), Emitter({ effect }))),
      );
      await time(() => game.step(30));
      assert.ok(particleCount(game.frame) >= size * 14);
    },
  },
  bursts: {
    size: 100,
    of: 'bursts, for 30 frames',
    async run(size, time) {
      const game = await viewed(particlesFeature);
      await time(() => {
        range(size, (at) => burst(game.frame, assetHandle('emitter', 'puff'), inSquare(at, size, 5)));
        game.step(30);
      });
      assert.equal(particleCount(game.frame), size * 8);
    },
  },
  'cells-frames': {
    size: 2000,
    of: 'cells, all changed in each of 10 frames',
    async run(size, time) {
      const [grid, encoder] = [new Grid(100, size / 100), new Encoder(24)];
      const draw = (frame) => {
        const screen = grid.begin();
        for (let at = 0; at < size; at++)
          screen.put(at % 100, at / 100, '#.'[(at + frame) % 2], { color: at % 3 ? 'red' : '#8a4' });
        return Buffer.byteLength(encoder.encode(grid));
      };
      assert.ok((await time(() => range(10, draw))).every((bytes) => bytes >= size));
    },
  },
  'cells-wrap': {
    size: 2000,
    of: 'words',
    async run(size, time) {
      const text = words(size);
      assert.ok((await time(() => wrap(text, 60))).length >= text.length / 61);
    },
  },
};
