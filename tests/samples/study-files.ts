import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { REPOSITORY } from '../support/projects.ts';
import { cookFirst } from '../tools/cook/images/kit.ts';

const IMAGES = ['tiles.svg', 'rug.svg', 'compass.svg', 'chart.svg', 'afternoon.cube'];
const read = (file) => readFileSync(join(REPOSITORY, 'samples/showcase/content/study', file));

/** The showcase's room as a page can be sent it. Call it in a test, which owns the scratch projects. */
export async function studyFiles() {
  const images = [];
  for (const file of IMAGES) {
    const { entry, page } = await cookFirst({ [file]: read(file) });
    images.push({
      name: `study/${file.split('.')[0]}`,
      entry,
      pixels: Buffer.from(page.data).toString('base64'),
    });
  }
  const entities = JSON.parse(read('room.scene.json')).entities.map(({ name: _name, ...entity }) => entity);
  const file = read('room.light.baked');
  const baked = gunzipSync(file.subarray(file.indexOf('\n') + 1));
  return { entities: JSON.stringify(entities), images, baked: baked.toString('base64') };
}
