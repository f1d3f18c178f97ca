import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import sharp from 'sharp';
import { median, rounded } from '../support/statistics.js';

const BIN = join(import.meta.dirname, '../../bin/tickwright.js');
const ASSETS = 1000;
const SIDE = 64;

/** Nine in ten assets are images, each of other pixels, and the rest are prefabs that show one. */
async function writeProject(root) {
  function write(path, data) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), data);
  }
  write('tickwright.json', JSON.stringify({ version: 1, id: 'cooking' }));
  write('rules/index.ts', "import { rules } from 'tickwright';\nexport default rules({});\n");
  const nameOf = (i) => `folder-${Math.floor(i / 50)}/asset-${i}`;
  for (let i = 0; i < ASSETS; i++) {
    if (i % 10 === 9) {
      const entities = [{ id: 'root', Transform2: {}, Sprite: { image: nameOf(i - 1) } }];
      write(`content/${nameOf(i)}.prefab.json`, JSON.stringify({ version: 1, entities }));
    } else {
      const pixels = Buffer.alloc(SIDE * SIDE * 4).map((_, at) => (at * (i + 1)) >> 6);
      const image = sharp(pixels, { raw: { width: SIDE, height: SIDE, channels: 4 } });
      write(`content/${nameOf(i)}.png`, await image.png().toBuffer());
    }
  }
}

/** The whole command, from Node's start to its exit. */
function timeCook(root, expected) {
  const start = performance.now();
  const { cooked } = JSON.parse(execFileSync(process.execPath, [BIN, 'cook', root, '--json']));
  if (cooked !== expected) throw new Error(`${cooked} assets were cooked, and ${expected} should have been.`);
  return performance.now() - start;
}

function rowOf(name, rounds, measure) {
  const ours = rounded(median(Array.from({ length: rounds }, measure)));
  return { name, unit: 'ms', ours, peer: null, peerName: null, ratio: null, assets: ASSETS };
}

export async function* rows({ scratch, wanted }) {
  if (!wanted('cold-cook') && !wanted('no-change-cook')) return;
  const root = join(scratch, 'cooking');
  await writeProject(root);
  function coldCook() {
    rmSync(join(root, '.tickwright'), { recursive: true, force: true });
    return timeCook(root, ASSETS);
  }
  if (wanted('cold-cook')) yield rowOf('cold-cook', 3, coldCook);
  else coldCook();
  if (wanted('no-change-cook')) yield rowOf('no-change-cook', 9, () => timeCook(root, 0));
}
