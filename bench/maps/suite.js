import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from '../support/builds.js';
import { rounded, row } from '../support/statistics.js';
import { DIFFERENCES, UNLIKE } from './differences.js';
import { compare, contactSheet, encode, isBlank, thumbnail } from './pictures.js';
import { areaOf, rasterize } from './rasterizer.js';
import { BACKENDS, cookForViewer, openViewer } from './viewer.js';

/** Deep enough that a map's references can go up a few folders. */
const STAGE = 'a/b/maps';
const SOURCES = {
  own: join(import.meta.dirname, '../../tests/fixtures/maps'),
  tiled: join(process.env.TICKWRIGHT_CORPUS, 'tiled'),
  ldtk: join(process.env.TICKWRIGHT_CORPUS, 'ldtk'),
};
const OVERVIEW = { width: 960, height: 720 };
const PER_SHEET = 24;

export function describe({ name, ours, most, against, reason, failures }) {
  const found = ours === 0 ? 'equal to' : `${ours}% of pixels differ, by up to ${most}, from`;
  const line = `${name.padEnd(60)} ${found} ${against}${reason ? `: ${reason}` : ''}`;
  return [line, ...failures].join('\n  FAILED: ');
}

export async function* rows({ scratch, wanted, pictures }) {
  const folder = join(scratch, STAGE);
  for (const [name, source] of Object.entries(SOURCES))
    cpSync(source, join(folder, name), { recursive: true });
  const names = readdirSync(folder, { recursive: true })
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => /\.(?:tmx|tmj|world|ldtk)$|title\.json$/.test(path))
    .filter((path) => path.split('/').some((_, at, parts) => wanted(parts.slice(0, at + 1).join('/'))))
    .toSorted();
  const viewer = await openViewer();
  const thumbnails = [];
  try {
    for (const name of names) {
      const keep = async (side, picture) =>
        pictures &&
        writeFiles(pictures, [[`${name.replaceAll('/', '-')}-${side}.png`, await encode(picture)]]);
      const { picture, ...found } = await measure(name, join(folder, name), viewer, keep);
      if (pictures) thumbnails.push(await thumbnail(name, picture));
      yield row(name, '% of pixels', found.percent, undefined, undefined, found);
    }
  } finally {
    await viewer.close();
  }
  for (let first = 0; first < thumbnails.length; first += PER_SHEET) {
    const sheet = await contactSheet(thumbnails.slice(first, first + PER_SHEET));
    writeFiles(pictures, [[`sheet-${first / PER_SHEET + 1}.png`, sheet]]);
  }
}

/** A map that Tiled has no picture of is drawn whole, and its two back ends are compared. */
async function measure(name, file, viewer, keep) {
  const cooked = await cookForViewer(file);
  const [level] = cooked.map.levels;
  const theirs = /\.(?:world|ldtk)$/.test(name) || name in UNLIKE ? undefined : await rasterize(file, level);
  const choices = { background: '#0000', area: theirs && areaOf(theirs, level) };
  const drawn = [];
  for (const backend of BACKENDS) drawn.push(await viewer.draw(cooked, backend, theirs ?? OVERVIEW, choices));

  const failures = [...cooked.warnings, ...drawn.flatMap(({ problems }) => problems)];
  const compared = theirs ? drawn.map((ours) => compare(ours, theirs)) : [compare(...drawn)];
  const { percent, most, picture } = compared.toSorted((a, b) => b.percent - a.percent)[0];
  const { reason = UNLIKE[name], ...allowed } = DIFFERENCES[name] ?? { percent: 0 };
  if (percent > allowed.percent || most > allowed.most)
    failures.push('It is out of tolerance. See the difference with --pictures.');
  const hasTiles = cooked.map.levels.some(({ layers }) => layers.some(({ chunks }) => chunks?.length > 0));
  if (hasTiles && !theirs && drawn.some(isBlank)) failures.push('Nothing was drawn.');
  await keep('ours', drawn[0]);
  if (theirs) await keep('tiled', theirs);
  if (percent > 0) await keep('difference', picture);
  const against = theirs ? 'Tiled' : 'the other back end';
  return { percent: rounded(percent), most, against, reason, failures, picture: drawn[0] };
}
