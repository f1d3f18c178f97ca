import { suggest } from '../../../core/errors/index.ts';
import {
  isSimulated,
  peakOf,
  rankOf,
  type EffectData,
  type EffectLayer,
  type LifeKey,
} from '../../../core/formats/index.ts';
import { struct, type Path } from '../../../core/schema/index.ts';
import { JsonDocument } from '../../../runtime/config/index.ts';
import type { Importer, ImportJob } from '../importer.ts';
import { MIGRATIONS, upgrade } from '../../scene-files/index.ts';
import { LAYERS, MOST_PER_LAYER, type AuthoredLayer } from './schema.ts';

const KEYS = ['$schema', 'version', 'layers'];
const RANGES = ['speed', 'life', 'size', 'angle', 'spin', 'frames'] as const;
const UP = { x: 0, y: 1, z: 0 };
/** In seconds. */
const SHORTEST_REPEAT = 0.001;
/** In seconds. A seek steps each simulated particle from its birth, all in one frame. */
const LONGEST_SIMULATED = 20;

/** Notes a mistake at a path inside one layer. */
type Note = (path: Path, code: string, problem: string, remedy: string) => void;

export const emitterImporter: Importer = {
  kind: 'emitter',
  extensions: ['.emitter.json'],
  version: 2,
  settings: struct({}),
  async cook(job) {
    const data = readEffect(job);
    const { layers } = data;
    job.report({ layers: layers.length, particles: layers.reduce((sum, layer) => sum + peakOf(layer), 0) });
    const needs = [...new Set(layers.flatMap(({ image }) => image ?? []))].sort();
    const rank = Math.max(...layers.map(rankOf));
    return {
      kind: 'emitter',
      file: job.emit('.json', JSON.stringify(data)),
      needs,
      ...(rank > 0 && { rank }),
    };
  },
};

function readEffect(job: ImportJob): EffectData {
  const document = new JsonDocument(job.path, job.bytes, { collecting: true });
  const file = upgrade(document, MIGRATIONS.emitter);
  for (const key of Object.keys(file)) if (!KEYS.includes(key)) document.noteUnknown([], key, KEYS);
  const given: unknown[] = Array.isArray(file.layers) ? file.layers : [];
  const { maxLength } = LAYERS.options;
  if (given.length === 0 || given.length > maxLength!)
    document.note(
      ['layers'],
      'value-invalid',
      `an effect has a list of 1 to ${maxLength} layers.`,
      'Write "layers": [{ "rate": 10 }].',
    );
  const layers = given.flatMap((input, index) => {
    const authored = document.check(LAYERS.item, ['layers', index], input);
    const note: Note = (path, ...mistake) => document.note(['layers', index, ...path], ...mistake);
    if (!authored) return [];
    const layer = completed(authored, note);
    checkRanges(layer, note);
    checkEmission(layer, note);
    checkImage(layer, job, note);
    checkForces(layer, note);
    checkStrips(layer, note);
    return layer;
  });
  document.finish();
  return { layers };
}

function completed(layer: AuthoredLayer, note: Note): EffectLayer {
  const { direction, outward, spread, image } = layer;
  return {
    ...layer,
    direction: direction ?? UP,
    // One that is aimed goes where it is aimed, and any other goes every way.
    spread: Math.min(spread ?? (direction || outward ? 0 : Math.PI), Math.PI),
    image: image?.name ?? null,
    sizeOverLife: spaced(layer.sizeOverLife, 'sizeOverLife', note),
    alphaOverLife: spaced(layer.alphaOverLife, 'alphaOverLife', note),
    colorOverLife: spaced(layer.colorOverLife, 'colorOverLife', note),
  };
}

/** Spaces the keys that have no time evenly between those that have. */
function spaced<Value>(
  keys: readonly { at: number | null; value: Value }[],
  name: string,
  note: Note,
): LifeKey<Value>[] {
  const times = keys.map(({ at }, i) => at ?? (i === 0 ? 0 : i === keys.length - 1 ? 1 : null));
  return keys.map(({ value }, i) => {
    const before = times[i - 1] ?? 0;
    const next = times.findIndex((time, j) => j >= i && time !== null);
    const at = (times[i] ??= before + Math.max(times[next]! - before, 0) / (next - i + 1));
    if (at < before)
      note(
        [name, i, 'at'],
        'value-out-of-range',
        'it comes before the key ahead of it.',
        'Put the keys in order.',
      );
    return { at, value };
  });
}

function checkRanges(layer: EffectLayer, note: Note): void {
  for (const name of RANGES) {
    const range = layer[name];
    if (range && range.min > range.max)
      note([name], 'value-out-of-range', 'min is above max.', 'Give both, the lower as min.');
  }
  const { shape, direction } = layer;
  if ('inner' in shape && shape.inner > shape.radius)
    note(
      ['shape', 'inner'],
      'value-out-of-range',
      'it is above the radius.',
      `Give at most ${shape.radius}.`,
    );
  if (Math.hypot(direction.x, direction.y, direction.z) === 0)
    note(
      ['direction'],
      'value-invalid',
      'it points nowhere.',
      'Give one such as { "y": 1 }, or leave it out.',
    );
}

function checkEmission(layer: EffectLayer, note: Note): void {
  const { bursts, rate, perUnit, duration, warm, delay } = layer;
  if (bursts.length === 0 && rate === 0 && perUnit === 0)
    note([], 'value-invalid', 'the layer emits nothing.', 'Give it "bursts", a "rate" or "perUnit".');
  if (warm && (duration !== null || delay > 0))
    note(
      ['warm'],
      'value-invalid',
      'a layer that has always run has no delay or duration.',
      'Drop one or the other.',
    );
  bursts.forEach(({ at, every }, i) => {
    if (duration !== null && at >= duration)
      note(
        ['bursts', i, 'at'],
        'value-out-of-range',
        'the layer has ended by then.',
        `Give less than its duration, ${duration}.`,
      );
    if (every > 0 && every < SHORTEST_REPEAT)
      note(
        ['bursts', i, 'every'],
        'value-out-of-range',
        `${every} is too small.`,
        `Give at least ${SHORTEST_REPEAT}, or use "rate".`,
      );
  });
  const peak = peakOf(layer);
  if (peak > MOST_PER_LAYER)
    note(
      [],
      'particles-too-many',
      `${peak} particles would be alive at once, and a layer can have ${MOST_PER_LAYER}.`,
      'Lower its rate, counts or life.',
    );
}

function checkForces(layer: EffectLayer, note: Note): void {
  const { attractors, colliders, life, space } = layer;
  if (isSimulated(layer) && life.max > LONGEST_SIMULATED)
    note(
      ['life'],
      'value-out-of-range',
      'it is too long for a layer with turbulence, attractors or colliders.',
      `Give at most ${LONGEST_SIMULATED}.`,
    );
  function checkAim(path: Path, aim: EffectLayer['direction'] | null): void {
    if (aim && Math.hypot(aim.x, aim.y, aim.z) === 0)
      note(path, 'value-invalid', 'it points nowhere.', 'Give one such as { "y": 1 }, or leave it out.');
  }
  attractors.forEach(({ axis }, i) => checkAim(['attractors', i, 'axis'], axis));
  colliders.forEach(
    ({ shape }, i) => 'normal' in shape && checkAim(['colliders', i, 'shape', 'normal'], shape.normal),
  );
  for (const name of space === 'local' ? (['attractors', 'colliders'] as const) : []) {
    const index = layer[name].findIndex(({ fixed }) => fixed);
    if (index >= 0)
      note(
        [name, index, 'fixed'],
        'value-invalid',
        'a layer in local space knows nothing of the world.',
        'Drop it, or "space".',
      );
  }
}

function checkStrips(layer: EffectLayer, note: Note): void {
  const { ribbon, trail, bursts, rate, perUnit, life } = layer;
  const points = peakOf(layer) * (1 + (trail?.segments ?? 0));
  if (peakOf(layer) <= MOST_PER_LAYER && points > MOST_PER_LAYER)
    note(
      ['trail'],
      'particles-too-many',
      `its particles and their segments would be ${points} at once, and a layer can have ${MOST_PER_LAYER}.`,
      "Lower its segments, or the layer's rate, counts or life.",
    );
  if (!ribbon) return;
  if (trail)
    note(['trail'], 'value-invalid', 'a ribbon has no particles to trail.', 'Drop one or the other.');
  if (bursts.length > 0 || (rate > 0 && perUnit > 0))
    note(
      ['ribbon'],
      'value-invalid',
      'a ribbon joins births that come one by one.',
      'Give it a "rate" or "perUnit", and nothing else.',
    );
  if (life.min !== life.max)
    note(
      ['life'],
      'value-invalid',
      "a ribbon's points end in the order of their births.",
      'Give one number.',
    );
}

function checkImage({ image, frames }: EffectLayer, job: ImportJob, note: Note): void {
  if (image === null) {
    if (frames) note(['frames'], 'value-invalid', 'the layer has no image.', 'Name a sheet in "image".');
    return;
  }
  const images = job.assetsOf('image');
  if (!images.includes(image))
    note(['image'], 'asset-unknown', `there is no image "${image}".`, suggest(image, images));
}
