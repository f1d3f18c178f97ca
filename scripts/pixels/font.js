// A font of capitals, five pixels high. Small letters get the same shapes.
import { join } from 'node:path';
import { Picture, saveFile } from './picture.js';

const GLYPHS = `
  A .##. #..# #### #..# #..#   B ###. #..# ###. #..# ###.   C .### #... #... #... .###   D ###. #..# #..# #..# ###.
  E #### #... ###. #... ####   F #### #... ###. #... #...   G .### #... #.## #..# .###   H #..# #..# #### #..# #..#
  I ### .#. .#. .#. ###        J ..## ...# ...# #..# .##.   K #..# #.#. ##.. #.#. #..#   L #... #... #... #... ####
  M #...# ##.## #.#.# #...# #...#   N #..# ##.# #.## #..# #..#   O .##. #..# #..# #..# .##.
  P ###. #..# ###. #... #...   Q .##. #..# #..# #.#. .#.#   R ###. #..# ###. #.#. #..#   S .### #... .##. ...# ###.
  T ##### ..#.. ..#.. ..#.. ..#..   U #..# #..# #..# #..# .##.   V #...# #...# .#.#. .#.#. ..#..
  W #...# #...# #.#.# ##.## #...#   X #..# #..# .##. #..# #..#   Y #...# .#.#. ..#.. ..#.. ..#..
  Z #### ...# .##. #... ####   0 .##. #.## ##.# #..# .##.   1 .##. ..#. ..#. ..#. ####   2 ###. ...# .##. #... ####
  3 ###. ...# .##. ...# ###.   4 #..# #..# #### ...# ...#   5 #### #... ###. ...# ###.   6 .##. #... ###. #..# .##.
  7 #### ...# ..#. .#.. .#..   8 .##. #..# .##. #..# .##.   9 .##. #..# .### ...# .##.   . . . . . #
  , .. .. .. .# #.   : . # . # .   ! # # # . #   ? ##. ..# .#. ... .#.   ' # # . . .   - ... ... ### ... ...
  + ... .#. ### .#. ...   / ..# ..# .#. #.. #..`;
const CELL = { width: 6, height: 8 };

/** Writes `content/pixels.font.json`, and its image beside `content/`, where it isn't shipped twice. */
export async function saveFont(project) {
  const words = GLYPHS.trim().split(/\s+/);
  const glyphs = new Map();
  for (let i = 0; i < words.length; i += 6) {
    const glyph = new Picture(CELL.width, CELL.height).stamp(
      0,
      1,
      { '#': '#ffffff' },
      words.slice(i + 1, i + 6).join(' '),
    );
    glyphs.set(words[i], glyph).set(words[i].toLowerCase(), glyph);
  }
  glyphs.set(' ', new Picture(CELL.width, CELL.height));
  await Picture.grid([...glyphs.values()], 12).save(join(project, 'art/pixels.png'));
  const characters = [...glyphs.keys()].join('');
  const font = {
    image: '../art/pixels.png',
    ...CELL,
    baseline: 6,
    proportional: true,
    spacing: 1,
    characters,
  };
  saveFile(join(project, 'content/pixels.font.json'), `${JSON.stringify(font, null, 2)}\n`);
}
