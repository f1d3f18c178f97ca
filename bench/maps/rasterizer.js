import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import sharp from 'sharp';
import { tileCorner } from '../../dist/core/formats/map-grid.js';

/**
 * Hides the objects that the rasterizer only outlines: those with no tile, and those that have theirs from a template, which
 * it doesn't read. Gives the new text, and whether each object is left, in the file's order.
 */
function withoutOutlines(text) {
  const kept = [];
  const keeps = (hasTile) => kept[kept.push(hasTile) - 1];
  if (text.trimStart().startsWith('<')) {
    const hide = (tag) =>
      tag.startsWith('<tileset') || keeps(/\sgid="/.test(tag))
        ? tag
        : tag.replace(/ visible="\d"/, '').replace('<object', '<object visible="0"');
    return [text.replaceAll(/<tileset\b[^>]*[^/]>[^]*?<\/tileset>|<object\b[^>]*>/g, hide), kept];
  }
  const hide = (layer) => {
    for (const object of layer.objects ?? []) if (!keeps('gid' in object)) object.visible = false;
    layer.layers?.forEach(hide);
  };
  const map = JSON.parse(text);
  hide(map);
  return [JSON.stringify(map), kept];
}

/** Tiled's picture of a map, or `undefined` if it can't read it. It writes beside the file, and takes out of `level` what the picture lacks. */
export async function rasterize(file, level) {
  const copy = join(dirname(file), `plain-${basename(file, extname(file))}${extname(file)}`);
  const out = `${copy}.png`;
  const [text, kept] = withoutOutlines(readFileSync(file, 'utf8'));
  writeFileSync(copy, text);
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
  level.entities = level.entities.filter(
    ({ LevelBackground, MapObject }) => !LevelBackground && (!MapObject || kept[MapObject.index]),
  );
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
    const [from, to] = [
      tileCorner(filled[0].grid, 0, 0),
      tileCorner(filled[0].grid, first('column'), first('row')),
    ];
    left += to.x - from.x;
    top += to.y - from.y;
  }
  return { x: left, y: top - height, width, height };
}
