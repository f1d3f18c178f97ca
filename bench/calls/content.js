import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { loadProject } from '../../dist/vite.js';
import { character } from '../content/character.js';
import { writeFiles } from '../support/builds.js';
import { range } from './game.js';

const ROOT = join(import.meta.dirname, '../..');

/** A square of 16-pixel tiles, of which every seventh is solid. */
function map(side) {
  const tiles = { tilewidth: 16, tileheight: 16 };
  const cells = { width: side, height: side };
  const image = { image: 'sheet.png', imagewidth: 64, imageheight: 64, columns: 4, tilecount: 16 };
  const data = range(side * side, (at) => Number(at % 7 === 0));
  return {
    type: 'map',
    orientation: 'orthogonal',
    ...cells,
    ...tiles,
    tilesets: [{ firstgid: 1, name: 'sheet', ...tiles, ...image }],
    layers: [{ id: 1, type: 'tilelayer', name: 'ground', ...cells, opacity: 1, visible: true, data }],
  };
}

/** A ring of knots, each with a line and a variable of its own. `touch` changes every variable. */
function story(knots) {
  const variables = range(knots, (at) => `VAR v${at} = 0\n`);
  const passages = range(knots, (at) => `== k${at}\n~ v${at}++\nLine ${at}.\n-> k${(at + 1) % knots}\n`);
  const touches = range(knots, (at) => `~ v${at}++\n`);
  return [...variables, ...passages, '== function touch\n', ...touches].join('');
}

/** A floor of 60 m square, with a pillar every 6 m. */
function yard() {
  const pillars = range(81, (at) => ({
    id: `pillar${at}`,
    Transform3: { x: (at % 9) * 6 - 24, y: 1, z: Math.floor(at / 9) * 6 - 24 },
    Collider3: { height: 2 },
  }));
  const floor = { id: 'floor', Transform3: { y: -0.5 }, Collider3: { width: 60, depth: 60 } };
  return { version: 1, entities: [floor, ...pillars] };
}

function hills(side) {
  const heightAt = (at) => 30_000 + 9000 * Math.sin((at % side) / 5) * Math.cos(Math.floor(at / side) / 7);
  return new Uint16Array(range(side * side, heightAt));
}

async function sources() {
  const sheet = sharp({ create: { width: 64, height: 64, channels: 4, background: '#8a4' } });
  const starfish = { bones: 3, rings: 4, sides: 4, parts: 1, targets: 0, clips: 2, metallic: 0 };
  const model = await character(starfish);
  const coins = '{name} has {n, plural, one {# coin} other {# coins}}';
  return {
    'sheet.png': await sheet.png().toBuffer(),
    'map1000.tmj': map(101),
    'map10000.tmj': map(317),
    'story50.ink': story(50),
    'story500.ink': story(500),
    'yard.scene.json': yard(),
    'ground.navmesh.json': { version: 1, scene: 'yard', cellSize: 0.25 },
    'hills.terrain.r16': hills(65),
    'starfish.glb': model,
    'puppet.glb': model,
    'puppet.glb.json': { ragdoll: {} },
    'en.strings.json': { version: 1, strings: { coins } },
    'sparks.emitter.json': { version: 1, layers: [{ rate: 30, life: 1, speed: 40 }] },
    'puff.emitter.json': { version: 1, layers: [{ bursts: [{ count: 8 }], duration: 0.1, life: 1 }] },
    'hum.ogg': readFileSync(join(ROOT, 'samples/audio/content/sfx/bee.ogg')),
  };
}

/** Writes, bakes and cooks what the cases play with. Gives a file that holds the project, less its rules. */
export async function cookContent(scratch) {
  const folder = join(scratch, 'game');
  const bytesOf = (data) => (data.constructor === Object ? JSON.stringify(data) : data);
  writeFiles(folder, [
    ['tickwright.json', JSON.stringify({ version: 1, id: 'bench-calls' })],
    ['rules/index.ts', "import { rules } from 'tickwright';\nexport default rules({});\n"],
    ...Object.entries(await sources()).map(([name, data]) => [`content/${name}`, bytesOf(data)]),
  ]);
  execFileSync(process.execPath, [join(ROOT, 'bin/tickwright.js'), 'bake', folder]);
  const { id, name, tickRate, fingerprint, manifest, data, files } = await loadProject(folder);
  const file = join(scratch, 'content.json');
  writeFileSync(file, JSON.stringify({ id, name, tickRate, fingerprint, manifest, data, files }));
  return file;
}
