import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { onTestFinished } from 'vitest';
import { createLog, memorySink } from '../../../src/core/log/index.ts';
import { startHeadless } from '../../../src/hosts/headless/index.ts';
import { assetHandle, rules } from '../../../src/index.ts';
import { audioFeature, view } from '../../../src/view.ts';
import { serviceOf } from '../../../src/view/features/index.ts';
import { scratchFolder } from '../../support/projects.ts';

export const sound = (name) => assetHandle('sound', name);
export const BANK = assetHandle('soundBank', 'bank');
export const cueOf = (variations, rest) => ({
  variations,
  volume: 1,
  pitch: { min: 1, max: 1 },
  bus: 'effects',
  ...rest,
});

export const entryOf = (name, seconds, rest) => ({
  kind: 'sound',
  file: name,
  format: 'wav',
  channels: 1,
  sampleRate: 48_000,
  frames: Math.round(seconds * 48_000),
  ...rest,
});

const SOUNDS = {
  hit: [0.2],
  thud: [0.2],
  jingle: [2],
  hum: [1],
  wide: [1, { channels: 2 }],
  intro: [0.5],
  theme: [4, { loop: { start: 48_000, end: 144_000 } }],
  long: [100, { stream: true }],
  suite: [100, { stream: true, loop: { start: 48_000 * 10, end: 48_000 * 90 } }],
  drip: [1, { bundle: 'cave' }],
};

/** A headless game with sound. Its camera shows 640×360 units around the origin. */
export async function rig({
  sounds = SOUNDS,
  cues,
  bytes = {},
  game: definition,
  feature = audioFeature,
  shown = view,
} = {}) {
  const names = Object.keys(sounds);
  const assets = Object.fromEntries(names.map((name) => [name, entryOf(name, ...sounds[name])]));
  if (cues)
    assets.bank = { kind: 'soundBank', cues, needs: Object.values(cues).flatMap((cue) => cue.variations) };
  const folder = scratchFolder({ blank: '', ...bytes });
  const files = Object.fromEntries(
    names.map((name) => [name, pathToFileURL(join(folder, name in bytes ? name : 'blank')).href]),
  );
  const project = {
    id: 'audio',
    tickRate: 60,
    fingerprint: '',
    rules: rules(definition ?? {}),
    manifest: { assets },
    files,
    view: async () => shown({ features: [feature] }),
  };
  const sink = memorySink();
  const game = await startHeadless(project, { view: true, seed: 1, log: createLog({ sink }) });
  onTestFinished(() => game.dispose());
  const frame = game.display.presenter.world;
  const audio = serviceOf(frame, feature);
  return {
    game,
    frame,
    audio,
    project,
    recording: audio.recording,
    heard: () => audio.recording.heard.map(({ name }) => name),
    last: () => audio.recording.played.at(-1),
    codes: () => sink.records.map(({ fields }) => fields.code),
    /** Frames with no ticks, as in a pause. */
    idle(frames) {
      for (let i = 0; i < frames; i++) game.display.presenter.frame(1, 1 / 60);
    },
  };
}

export const sampleFile = (name) =>
  readFileSync(new URL(`../../../samples/audio/content/${name}`, import.meta.url));
