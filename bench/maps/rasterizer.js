import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import sharp from 'sharp';

/** The editor outlines objects that have no tile, which a game never shows. `objects` is the cooked list, in the file's order. */
function withoutShapes(text, objects) {
  let next = 0;
  if (text.trimStart().startsWith('<')) {
    return text.replaceAll(/<tileset\b[^>]*[^/]>[^]*?<\/tileset>|<object\b[^>]*>/g, (tag) =>
      tag.startsWith('<tileset') || objects[next++].tile
        ? tag
        : tag.replace(/ visible="\d"/, '').replace('<object', '<object visible="0"'),
    );
  }
  const hide = (layer) => {
    for (const object of layer.objects ?? []) if (!objects[next++].tile) object.visible = false;
    layer.layers?.forEach(hide);
  };
  const map = JSON.parse(text);
  hide(map);
  return JSON.stringify(map);
}

/** Tiled's picture of a map, or `undefined` if it can't read it. It writes beside the file. */
export async function rasterize(file, level) {
  const copy = join(dirname(file), `plain-${basename(file, extname(file))}${extname(file)}`);
  const out = `${copy}.png`;
  writeFileSync(copy, withoutShapes(readFileSync(file, 'utf8'), level.objects));
  const env = { ...process.env, QT_QPA_PLATFORM: 'offscreen' };
  const { error, status } = spawnSync('tmxrasterizer', ['--no-smoothing', copy, out], { env });
  rmSync(copy);
  if (error) throw new Error("tmxrasterizer didn't run. It comes with Tiled.", { cause: error });
  if (status !== 0) return undefined;
  const { data, info } = await sharp(readFileSync(out))
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  rmSync(out);
  return { width: info.width, height: info.height, pixels: data };
}

/** The part of the world that its picture shows. That has room for layers' offsets, and for an infinite map's blocks of 16 cells. */
export function areaOf({ width, height }, { layers, infinite }) {
  const drawn = layers.filter(({ kind }) => kind !== 'group');
  let left = Math.floor(Math.min(0, ...drawn.map(({ x }) => x)));
  let top = Math.ceil(Math.max(0, ...drawn.map(({ y }) => y)));
  const filled = drawn.filter(({ chunks }) => infinite && chunks?.length > 0);
  if (filled.length > 0) {
    const first = (edge) => Math.floor(Math.min(...filled.map(({ bounds }) => bounds[edge])) / 16) * 16;
    left += first('column') * filled[0].grid.cellWidth;
    top -= first('row') * filled[0].grid.cellHeight;
  }
  return { x: left, y: top - height, width, height };
}
