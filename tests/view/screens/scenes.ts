// Runs in the page. Each scene spawns into a world, and says what size and view it wants.
import {
  assetHandle,
  Camera2,
  childOf,
  DrawGroup,
  Hud,
  Mask,
  PI,
  Shape,
  Sprite,
  SpriteShader,
  Transform2,
} from '../../../src/index.ts';
import { addImage } from './rig.ts';

export const assets = new Map();

const LETTER = [
  '########',
  '#.......',
  '#.rrrr..',
  '#.r.....',
  '#.rrr...',
  '#.r.....',
  '#.r...gg',
  '#.....gg',
];
const INKS = {
  '#': [255, 255, 255, 255],
  r: [255, 60, 40, 255],
  g: [40, 220, 80, 255],
  '.': [30, 40, 120, 255],
};
const HUES = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 0],
  [0, 255, 255],
  [255, 0, 255],
  [255, 128, 0],
  [128, 0, 255],
  [0, 128, 64],
  [128, 128, 128],
  [255, 160, 200],
];
const paintLetter = (x, y) => INKS[LETTER[y][x]];
const letter = addImage(assets, 'letter', 8, 8, paintLetter, { filter: 'nearest' });
const smoothLetter = addImage(assets, 'smooth', 8, 8, paintLetter, { filter: 'linear' });
const inheritedLetter = addImage(assets, 'inherited', 8, 8, paintLetter);
/** Frames of one colour each, with no space between them and a size that is no power of two. */
const tiles = addImage(assets, 'tiles', 36, 12, (x) => [...HUES[Math.floor(x / 12)], 255], {
  frameWidth: 12,
});
const swatches = HUES.map((hue, i) => addImage(assets, `swatch${i}`, 6, 6, () => [...hue, 255]));
const disc = addImage(assets, 'disc', 8, 8, (x, y) =>
  Math.hypot(x - 3.5, y - 3.5) < 3.4 ? [255, 255, 255, 255] : [0, 0, 0, 0],
);
const glass = addImage(assets, 'glass', 4, 4, () => [255, 128, 0, 128]);
const stripes = addImage(assets, 'stripes', 64, 64, (x) => (x & 1 ? [255, 255, 255, 255] : [0, 0, 0, 255]));

const at = (x, y, more) => Transform2({ x, y, ...more });
const scaled = (x, y, scale, more) => at(x, y, { scaleX: scale, scaleY: scale, ...more });
const points = (...pairs) => pairs.map(([x, y]) => ({ x, y }));
const square = (size, fill, more) => Shape({ width: size, height: size, fill, ...more });
const background = '#304050';

export const SCENES = {
  sprites: {
    size: [192, 96],
    view: { background },
    build(world) {
      const looks = [
        {},
        { flipX: true },
        { flipY: true },
        { tint: '#ff0' },
        { tint: '#fff8' },
        { image: smoothLetter },
      ];
      looks.forEach((look, i) =>
        world.spawn(scaled(-80 + i * 28, 32, 3), Sprite({ image: letter, ...look })),
      );
      world.spawn(at(84, 32), Sprite({ image: assetHandle('image', 'absent') }));
      world.spawn(scaled(-80, 0, 3, { rotation: PI / 2 }), Sprite({ image: letter }));
      world.spawn(scaled(-48, 0, 2, { rotation: 0.5 }), Sprite({ image: smoothLetter }));
      world.spawn(at(-20, 0, { scaleX: -3, scaleY: 2 }), Sprite({ image: letter }));
      world.spawn(scaled(0, 0, 2), Sprite({ image: letter, pivot: { x: 0, y: 0 } }));
      const parent = world.spawn(at(44, 0, { scaleX: 3, scaleY: 1.5 }));
      world.spawn(at(0, 0, { rotation: 0.6 }), Sprite({ image: smoothLetter }), childOf(parent));
      for (const frame of [0, 1, 2])
        world.spawn(at(72 + frame * 6, frame * 6), Sprite({ image: tiles, frame, layer: -frame }));
      swatches.forEach((image, i) =>
        world.spawn(at(-88 + i * 4, -24 - (i % 3) * 2), Sprite({ image, ySort: true })),
      );
      world.spawn(at(8, -36), Shape({ width: 88, height: 10, fill: '#aaa' }));
      ['normal', 'add', 'multiply', 'screen'].forEach((blend, i) =>
        world.spawn(scaled(-25 + i * 22, -30, 2), Sprite({ image: letter, blend })),
      );
      world.spawn(scaled(74, -30, 0.3), Sprite({ image: stripes }));
    },
  },

  shapes: {
    size: [192, 96],
    view: {
      background,
      update({ debug }) {
        debug.line({ x: 30, y: -40.5 }, { x: 90, y: -10 });
        debug.rect({ x: 34.5, y: -30.5, width: 20, height: 20 }, '#ff0');
        debug.circle({ x: 76, y: -34 }, 9, '#0ff');
      },
    },
    build(world) {
      const outlined = { fill: '#e84', outline: '#fff', outlineWidth: 2 };
      const box = { width: 24, height: 16 };
      world.spawn(at(-78, 32), Shape({ ...box, ...outlined }));
      world.spawn(at(-46, 32, { rotation: 0.3 }), Shape({ ...box, cornerRadius: 6, ...outlined }));
      world.spawn(at(-14, 32), Shape({ kind: 'ellipse', ...box, ...outlined }));
      world.spawn(at(14, 32), square(20, '#0000', { kind: 'ellipse', outline: '#8f8', outlineWidth: 3 }));
      world.spawn(at(44, 32, { scaleX: 28, scaleY: 5, rotation: -0.4 }), Shape({ fill: '#6af' }));
      world.spawn(at(76, 32, { scaleX: 28, scaleY: 9 }), Shape({ kind: 'ellipse', fill: '#6af' }));
      const zigzag = points([0, 0], [12, 22], [20, 4], [40, 14]);
      world.spawn(at(-88, -10), Shape({ kind: 'line', points: zigzag, thickness: 5, fill: '#fff8' }));
      world.spawn(at(-88, -40), Shape({ kind: 'line', points: zigzag, thickness: 0.4 }));
      const arrow = points([0, 0], [30, 12], [0, 28], [10, 12]);
      world.spawn(at(-38, -12), Shape({ kind: 'polygon', points: arrow, ...outlined }));
      world.spawn(at(-38, -44), Shape({ kind: 'polygon', points: arrow.toReversed(), fill: '#c6f' }));
      world.spawn(at(8, 4), square(16, '#f00', { kind: 'ellipse' }));
      world.spawn(scaled(14, -4, 2), Sprite({ image: letter }));
      world.spawn(at(20, -12), square(12, '#ff0', { kind: 'ellipse' }));
    },
  },

  groups: {
    size: [192, 96],
    view: { background },
    build(world) {
      function pair(x, y, group, ...more) {
        const parent = world.spawn(at(x, y), DrawGroup(group), ...more);
        world.spawn(at(4, -4), square(20, '#0f0', { layer: 1 }), childOf(parent));
        world.spawn(at(-4, 4), square(20, '#f00'), childOf(parent));
        return parent;
      }
      world.spawn(at(0, 24), Shape({ width: 192, height: 4, layer: -1 }));
      pair(-76, 24, {});
      world.spawn(at(-68, 16), square(8, '#00f'));
      pair(-40, 24, { opacity: 0.5 });
      pair(-4, 24, { blend: 'add' });
      const outer = pair(32, 24, { opacity: 0.5 });
      pair(16, 0, { opacity: 0.5, layer: 2 }, childOf(outer));
      pair(80, 24, { visible: false });
      world.spawn(at(0, 0), square(22, '#fff', { kind: 'ellipse' }), Mask, childOf(pair(-76, -24, {})));
      world.spawn(scaled(0, 0, 3), Sprite({ image: disc }), Mask, childOf(pair(-40, -24, { opacity: 0.6 })));
      const window = world.spawn(at(0, -24), DrawGroup, square(26, '#fff', { cornerRadius: 8 }), Mask);
      const inner = pair(8, 0, {}, childOf(window));
      world.spawn(at(0, 0, { rotation: PI / 4 }), square(20, '#fff'), Mask, childOf(inner));
      world.spawn(scaled(-6, 0, 2), Sprite({ image: letter, layer: -1 }), childOf(window));
    },
  },

  cameras: {
    size: [200, 100],
    view: {
      screen: { width: 96, height: 44, scaling: 'integer' },
      background,
      bars: '#200',
      start(frame) {
        frame.spawn(Camera2({ viewport: { width: 0.5 } }), at(0.4, 0.3));
        const right = { viewport: { x: 0.5, width: 0.5 }, background: '#354', zoom: 2, maxLayer: 0 };
        frame.spawn(Camera2(right), at(0, 0, { rotation: PI / 2 }));
        frame.spawn(
          Hud({ anchor: { x: 0, y: 1 } }),
          at(1, -1),
          Sprite({ image: inheritedLetter, pivot: { x: 0, y: 1 } }),
        );
        frame.spawn(Hud({ anchor: { x: 1, y: 0 } }), at(-4, 4), square(5, '#ff0'));
      },
    },
    build(world) {
      world.spawn(at(0.3, -0.2), Sprite({ image: inheritedLetter }));
      world.spawn(at(9, -5), Sprite({ image: tiles, frame: 1, layer: 1 }));
      world.spawn(at(23, 12), Sprite({ image: tiles, frame: 2 }));
    },
  },

  shader: {
    size: [96, 48],
    view: { background },
    build(world) {
      const shader = assetHandle('shader', 'glow');
      world.spawn(
        scaled(-30, 0, 3),
        Sprite({ image: letter }),
        SpriteShader({ shader, params: { x: 1, y: 0.5, w: 0.5 } }),
      );
      world.spawn(scaled(0, 0, 3), Sprite({ image: letter }));
      world.spawn(
        scaled(30, 0, 3),
        Sprite({ image: disc, tint: '#f8f' }),
        SpriteShader({ shader, params: { z: 1 } }),
      );
    },
  },

  /** Four pixels of each blend mode, over an opaque grey. */
  blends: {
    size: [16, 4],
    view: { background: '#808080' },
    build(world) {
      ['normal', 'add', 'multiply', 'screen'].forEach((blend, i) =>
        world.spawn(at(-6 + i * 4, 0), Sprite({ image: glass, blend })),
      );
    },
  },

  /** Half alpha from the image, from a tint, from a shape and from a group, over nothing. */
  translucent: {
    size: [16, 4],
    view: { background: '#0000' },
    build(world) {
      world.spawn(at(-6, 0), Sprite({ image: glass }));
      world.spawn(scaled(-2, 0, 4 / 6), Sprite({ image: swatches[6], tint: { a: 128 / 255 } }));
      world.spawn(at(2, 0), square(4, '#ff800080'));
      const group = world.spawn(at(6, 0), DrawGroup({ opacity: 128 / 255 }), square(4, '#00f'));
      world.spawn(square(4, '#ff8000'), childOf(group));
    },
  },

  /** A white disc among clear black texels, over white. */
  fringe: {
    size: [32, 16],
    view: { background: '#fff' },
    build(world) {
      world.spawn(scaled(-6.3, 0.2, 2.3, { rotation: 0.4 }), Sprite({ image: disc }));
      world.spawn(scaled(10, 0, 0.4), Sprite({ image: disc }));
    },
  },

  /** Green tiles from between a red and a blue frame, which fill the screen. */
  floor: {
    size: [48, 32],
    view: { background: '#f0f' },
    build(world, { origin, ...camera }) {
      world.spawn(
        at(origin + 0.37, origin - 0.81, { rotation: camera.rotation }),
        Camera2({ zoom: camera.zoom, pixelSnap: camera.pixelSnap }),
      );
      const reach = Math.ceil(30 / camera.zoom / 12) + 1;
      for (let x = -reach; x <= reach; x++) {
        for (let y = -reach; y <= reach; y++) {
          const pose = at(origin + x * 12 + 0.3, origin + y * 12 + 0.1, { rotation: ((x + y) * PI) / 2 });
          world.spawn(pose, Sprite({ image: tiles, frame: 1, flipX: x % 2 === 0 }));
        }
      }
    },
  },

  /** Stripes a texel wide, drawn far smaller. */
  distant: {
    size: [8, 8],
    view: {},
    build: (world, { x }) => world.spawn(scaled(x, 0, 0.17), Sprite({ image: stripes })),
  },
};
