// The sky, the sea and the lighthouse. They change only with the level, so they cost a frame no bytes.

import { clamp, Color } from 'tickwright';
import type { Region } from 'tickwright/terminal';
import { LAST_LEVEL } from '../rules/state.ts';
import { CORAL, FOAM, HORIZONS, INK, LAMP, MIST, SPENT } from '../shared/palette.ts';

const SEA_ROWS = 2;
const ZENITH = Color.parse(INK);
const LIGHTHOUSE = [
  ['    ▄█▄    ', CORAL],
  ['░▒▓▐███▌▓▒░', LAMP],
  ['  ▀█████▀  ', MIST],
  ['    ███    ', FOAM],
  ['   ▐███▌   ', CORAL],
  ['   ▐███▌   ', FOAM],
  ['   █████   ', CORAL],
  ['   █████   ', FOAM],
  ['▄▄███████▄▄', SPENT],
] as const;

export function drawNight(screen: Region, level: number): void {
  const [sky, sea] = screen.clear({ color: FOAM }).rows(['*', SEA_ROWS]);
  const glow = horizonAt(level);
  for (let y = 0; y < sky.height; y++) {
    const depth = (y + 1) / sky.height;
    sky.region(0, y, sky.width, 1).clear({ background: Color.lerp(ZENITH, glow, 0.8 * depth ** 3) });
    if (depth < 0.7 - glow.a / 2) scatter(sky, y, '··˙✦·', 29, MIST);
  }
  sea.clear({ background: Color.lerp(ZENITH, glow, 0.15) });
  for (let y = 0; y < SEA_ROWS; y++) scatter(sea, y, '~', 6, Color.lerp(SPENT, glow, 0.5));

  const tower = sky.region(Math.min(sky.width - 12, sky.width / 2 + 34), sky.height - LIGHTHOUSE.length);
  LIGHTHOUSE.forEach(([row, color], y) => tower.write(0, y, row, { color }));
}

function horizonAt(level: number): Color {
  const place = clamp((level - 1) / LAST_LEVEL, 0, 1) * (HORIZONS.length - 1);
  return Color.lerp(HORIZONS[Math.floor(place)]!, HORIZONS[Math.ceil(place)]!, place % 1);
}

/** Marks about one cell in every `spacing` along a row, and the same ones each frame. */
function scatter(region: Region, y: number, marks: string, spacing: number, color: Color | string): void {
  for (let x = 0; x < region.width; x++) {
    const chance = Math.imul((x + 17) * (x + 131 * y + 7), 0x9e3779b1) >>> 12;
    if (chance % spacing === 0) region.put(x, y, marks[(chance >> 8) % marks.length]!, { color });
  }
}
