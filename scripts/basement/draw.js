// Makes the pictures of samples/basement. Run it with node.
import { join } from 'node:path';
import { Picture, saveFile } from '../pixels/picture.js';
import { ROOT } from '../shell.js';
import { FABRIC, SIZE, tile } from './fabric.js';
import { MACHINES } from './machines.js';
import { PEOPLE } from './people.js';

const COLUMNS = 16;
/** The map zooms freely. Enlarged, and then filtered, the art's pixels stay even at any size. */
const SCALE = 3;
const SIDE = SIZE * SCALE;
const file = (name) => join(ROOT, 'samples/basement', name);

const isNearEdge = (at, reach) => at < reach || at >= SIZE - reach;
const corners = tile().paint(
  (x, y) => isNearEdge(x, 5) && isNearEdge(y, 5) && (isNearEdge(x, 1) || isNearEdge(y, 1)) && '#ffffff',
);

const cross = tile().rect(
  3,
  3,
  10,
  10,
  (x, y) => (Math.abs(x - y) < 2 || Math.abs(x + y - 15) < 2) && '#ffffff',
);

const pictures = { ...FABRIC, ...MACHINES, ...PEOPLE, corners, cross, blank: tile().paint('#ffffff') };
const enlarged = (picture) =>
  new Picture(SIDE).paint((x, y) => picture.at(Math.floor(x / SCALE), Math.floor(y / SCALE)));
await Picture.grid(Object.values(pictures).map(enlarged), COLUMNS).save(file('art/tiles.png'));
const frames = Object.keys(pictures).map((filename, i) => ({
  filename,
  frame: { x: (i % COLUMNS) * SIDE, y: Math.floor(i / COLUMNS) * SIDE, w: SIDE, h: SIDE },
}));
saveFile(file('content/art/tiles.json'), JSON.stringify({ frames, meta: { image: '../../art/tiles.png' } }));

await new Picture(SIDE)
  .paint((x, y) => {
    const nearness = Math.max(0, 1 - Math.hypot(x + 0.5 - SIDE / 2, y + 0.5 - SIDE / 2) / (SIDE / 2));
    return `#ffffff${Math.round(255 * nearness ** 3)
      .toString(16)
      .padStart(2, '0')}`;
  })
  .save(file('content/art/glow.png'));
