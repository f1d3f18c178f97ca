// Turns a plan into a Tiled map.
import { chance, times } from '../pixels/picture.js';
import { element, map, properties, tileLayer } from '../pixels/tiled.js';
import { COMMON } from './plans.js';
import { OPEN, SLOPES, TILE } from './terrain.js';
import { SHEETS } from './things.js';

const ROWS = 18;
const SCREEN = { width: 320, height: 180 };
const FIRST_GID = { terrain: 1, small: 101, large: 201 };
/** How far each large picture's centre is from its cell's, in pixels to the right and down. */
const NUDGE = { lantern: [0, -16], bell: [0, -16], lift: [0, 12], crusher: [8, 8], fox: [0, 8] };

function joined(stretches) {
  const parts = stretches.map((stretch) => {
    const rows = stretch.split(/\s+/);
    if (rows.some((row) => row.length !== rows[0].length))
      throw new Error(`These rows differ in length:\n${stretch}`);
    return [...times(ROWS - 1 - rows.length, () => rows[0].replace(/[^#]/g, '.')), ...rows, rows.at(-1)];
  });
  return times(ROWS, (row) => parts.map((rows) => rows[row]).join(''));
}

function tileLayers(rows) {
  const at = (x, y) => rows[y]?.[x] ?? '#';
  const slopeAt = (x, y) => Object.keys(SLOPES).indexOf(at(x, y));
  const isAir = (x, y) => at(x, y) !== '#' && slopeAt(x, y) < 0;
  const isLawn = (x, y) => at(x, y) === '.' && rows[y + 1]?.[x] === '#';
  const cells = (tileAt) =>
    rows.map((row, y) => times(row.length, (x) => (tileAt(x, y) ?? -1) + FIRST_GID.terrain));

  const ground = cells((x, y) => {
    if (at(x, y) === '=') return TILE.plank + (at(x - 1, y) !== '=' ? 0 : at(x + 1, y) !== '=' ? 2 : 1);
    if (isAir(x, y)) return undefined;
    if (slopeAt(x, y) >= 0) return TILE.slope + slopeAt(x, y);
    if (slopeAt(x, y - 1) >= 0) return TILE.underSlope + slopeAt(x, y - 1);
    const open =
      isAir(x, y - 1) * OPEN.top +
      isAir(x + 1, y) * OPEN.right +
      isAir(x, y + 1) * OPEN.bottom +
      isAir(x - 1, y) * OPEN.left;
    return open === 0 && chance(x, y) < 0.45 ? TILE.pebbles + Math.floor(chance(y, x) * 3) : open;
  });
  const hazards = cells(
    (x, y) => ({ '^': TILE.thorns, '~': at(x, y - 1) === '~' ? TILE.deep : TILE.water })[at(x, y)],
  );
  const hasBush = (x, y) => x % 2 === 0 && isLawn(x, y) && isLawn(x + 1, y) && chance(x, y, 1) < 0.2;
  const plants = cells((x, y) => {
    if (hasBush(x, y) || hasBush(x - 1, y)) return TILE.bush + (x % 2);
    if (isLawn(x, y) && chance(x, y, 2) < 0.6) return TILE.plant + Math.floor(chance(x, y, 3) * 6);
    return at(x, y) === '.' && rows[y - 1]?.[x] === '#' && chance(x, y, 4) < 0.4 ? TILE.vine : undefined;
  });
  const trees = cells((x, y) => {
    const part = times(16, (i) => at(x + 2 - (i % 4), y + 3 - (i >> 2))).indexOf('T');
    return part < 0 ? undefined : TILE.tree + (part % 4) + 8 * (part >> 2);
  });
  return { ground, hazards, plants, trees };
}

function objects(rows, things) {
  const placed = rows
    .flatMap((row, y) => [...row].map((letter, x) => ({ thing: things[letter] ?? COMMON[letter], x, y })))
    .filter(({ thing }) => thing)
    .toSorted((a, b) => a.x - b.x);
  return placed.map(({ thing: [prefab, values], x: column, y: row }, i) => {
    const [dx, dy] = NUDGE[prefab] ?? [0, 0];
    const [id, x, y] = [i + 1, column * 16 + 8 + dx, row * 16 + 8 + dy];
    const gate = placed.findIndex(({ thing }, j) => j > i && thing[0] === 'gate') + 1;
    const fields = properties(prefab === 'button' ? { 'Button.opens': { object: gate } } : values);
    const { name, size, ids } = SHEETS.find((sheet) => prefab in sheet.ids) ?? {};
    if (!name) return element('object', { id, type: prefab, x, y }, fields, element('point'));
    const box = { x: x - size / 2, y: y + size / 2, width: size, height: size };
    return element('object', { id, gid: FIRST_GID[name] + ids[prefab], ...box }, fields);
  });
}

export function levelMap(name, { title, weather, things, stretches }, backdrops) {
  const rows = joined(stretches);
  const { ground, hazards, plants, trees } = tileLayers(rows);
  const placed = objects(rows, things);
  const middle = { x: rows[0].length * 8, y: ROWS * 8 };
  const effect = properties({ 'Emitter.effect': `effects/${weather}` });
  placed.push(
    element('object', { id: placed.length + 1, type: 'weather', ...middle }, effect, element('point')),
  );
  let id = 0;
  const layers = [
    ...backdrops.map(({ part, parallax, picture: { width, height } }) =>
      element(
        'imagelayer',
        { id: ++id, name: part, parallaxx: parallax, parallaxy: parallax, repeatx: 1 },
        element('image', { source: `../backdrops/${name}-${part}.png`, width, height }),
      ),
    ),
    tileLayer({ id: ++id, name: 'Trees' }, trees),
    tileLayer({ id: ++id, name: 'Plants' }, plants),
    element('objectgroup', { id: ++id, name: 'Things' }, placed),
    tileLayer({ id: ++id, name: 'Hazards' }, hazards, {
      'TileCollider.trigger': true,
      'TileCollider.tags': 'deadly',
    }),
    tileLayer({ id: ++id, name: 'Ground' }, ground, { TileCollider: true }),
  ];
  // The backdrops lie as they are drawn when the camera is in the bottom left corner.
  const origin = { parallaxoriginx: SCREEN.width / 2, parallaxoriginy: ROWS * 16 - SCREEN.height / 2 };
  return map(
    { width: rows[0].length, height: ROWS, ...origin, nextlayerid: id + 1, nextobjectid: placed.length + 1 },
    properties({ title }),
    Object.entries(FIRST_GID).map(([set, firstgid]) =>
      element('tileset', { firstgid, source: `../tiles/${set === 'terrain' ? name : set}.tsx` }),
    ),
    layers,
  );
}
