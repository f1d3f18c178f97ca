// Makes the pictures, tilesets and maps of samples/platformer, over any changes made in Tiled. Run it with node.
import { join } from 'node:path';
import { saveFont } from '../pixels/font.js';
import { saveFile } from '../pixels/picture.js';
import { element, saveXml, tileset } from '../pixels/tiled.js';
import { ROOT } from '../shell.js';
import { backdrops } from './backdrops.js';
import { foxSheet } from './fox.js';
import { levelMap } from './levels.js';
import { PLANS } from './plans.js';
import { terrainPicture, terrainTileset } from './terrain.js';
import { THEMES } from './themes.js';
import { SHEETS } from './things.js';

const SAMPLE = join(ROOT, 'samples/platformer');
const file = (name) => join(SAMPLE, 'content', name);

await saveFont(SAMPLE);

const fox = foxSheet('../art/fox.png');
await fox.picture.save(file(fox.sheet.meta.image));
saveFile(file('fox.json'), JSON.stringify(fox.sheet));

for (const { name, size, ids, picture } of SHEETS) {
  await picture.save(file(`tiles/${name}.png`));
  const image = { source: `${name}.png`, width: picture.width, height: picture.height };
  const classes = Object.entries(ids).map(([type, id]) => element('tile', { id, type }));
  saveXml(file(`tiles/${name}.tsx`), tileset(name, size, image, classes));
}

for (const [name, theme] of Object.entries(THEMES)) {
  const terrain = terrainPicture(name, theme);
  await terrain.save(file(`tiles/${name}.png`));
  saveXml(file(`tiles/${name}.tsx`), terrainTileset(name, terrain));
  const behind = backdrops(name, theme);
  for (const { part, picture } of behind) await picture.save(file(`backdrops/${name}-${part}.png`));
  saveXml(file(`levels/${name}.tmx`), levelMap(name, PLANS[name], behind));
}
