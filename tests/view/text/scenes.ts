import {
  Camera3,
  DrawGroup,
  Hud,
  Mesh,
  Parent,
  Quat,
  Shape,
  Text,
  Transform2,
  Transform3,
} from '../../../src/index.ts';
import { view3 } from '../../../src/view.ts';
import { font } from './rig.ts';

/** Spawns text by its top left, in pixels from the screen's. */
const write = (world, x, y, text) =>
  world.spawn(
    Transform2({ x, y: -y }),
    Hud({ anchor: { x: 0, y: 1 } }),
    Text({ pivot: { x: 0, y: 1 }, ...text }),
  );
const panel = (world, x, y, width, height, fill) =>
  world.spawn(
    Transform2({ x, y: -y }),
    Hud({ anchor: { x: 0, y: 1 } }),
    Shape({ width, height, fill, pivot: { x: 0, y: 1 } }),
  );
const FLAT = { background: '#223' };

export const SCENES = {
  latin: {
    size: [420, 300],
    view: FLAT,
    fonts: ['interThin', 'pixel'],
    build(world) {
      panel(world, 210, 0, 210, 66, '#f4f0e8');
      [8, 10, 12, 14].forEach((size, i) => {
        const text = 'Quick wafting zephyrs: 1/2 €9';
        write(world, 4, [2, 14, 28, 44][i], { text, size });
        write(world, 214, [2, 14, 28, 44][i], { text, size, color: '#111' });
      });
      write(world, 0, 50, { text: 'AW&k', size: 124 });
      write(world, 350, 70, { text: 'Rx', size: 56, font: font('interThin') });
      write(world, 352, 134, { text: 'Bold', size: 26, weight: 700 });
      write(world, 352, 164, { text: 'Lean', size: 26, italic: true });
      write(world, 6, 200, {
        text: 'Outline',
        size: 34,
        weight: 700,
        color: '#fc3',
        outline: '#b20',
        outlineWidth: 0.1,
      });
      panel(world, 140, 202, 140, 40, '#8ac');
      write(world, 146, 200, { text: 'Shadow', size: 32, shadow: '#000c', shadowBlur: 0.08 });
      write(world, 286, 202, {
        text: 'Wrapped, centred and cut short with an ellipsis',
        size: 13,
        width: 130,
        maxLines: 2,
        ellipsis: true,
        align: 'center',
      });
      const spans = [
        { text: 'red ', color: '#f66' },
        { text: 'BIG', size: 26, weight: 700 },
        { text: ' <b>&amp;' },
      ];
      write(world, 6, 244, { text: 'Spans: ', spans });
      write(world, 6, 278, { text: 'SPACED OUT', size: 12, letterSpacing: 0.3 });
      write(world, 250, 256, { text: 'HI LO', font: font('pixel'), size: 20, color: '#6f9' });
      write(world, 340, 256, {
        text: 'OIL',
        font: font('pixel'),
        size: 15,
        outline: '#c39',
        outlineWidth: 0.2,
      });
    },
  },
  scripts: {
    size: [420, 300],
    view: FLAT,
    fonts: ['arabic', 'hebrew', 'devanagari', 'wholeJapanese', 'emoji', 'cyrillic'],
    build(world) {
      write(world, 6, 4, {
        text: 'مرحبا بالعالم، لا سَلامٌ (Level 12)',
        size: 24,
        width: 408,
        outlineWidth: 0.06,
      });
      write(world, 6, 40, { text: 'שָׁלוֹם עולם (abc) 45!', size: 22, width: 408, letterSpacing: 0.15 });
      write(world, 6, 40, { text: 'Привет, мир', size: 20 });
      write(world, 6, 76, { text: 'हिन्दी क्षत्रिय', size: 26 });
      write(world, 150, 76, { text: 'ممتاز', size: 26, weight: 700, spans: [{ text: 'ون', color: '#fc3' }] });
      write(world, 250, 76, { text: '😀👍🏽❤️‍🔥🎉', size: 30 });
      write(world, 6, 118, {
        text: '「こんにちは、世界。」今日はちょっと難しいゲームで遊びましょう！',
        size: 16,
        width: 150,
      });
      write(world, 6, 206, { text: '小さな漢字も読める 😎 fine', size: 12 });
      write(world, 6, 226, { text: '😂🥰', size: 56, shadow: '#0008' });
      write(world, 166, 120, { text: '鬱永', size: 124 });
    },
  },
  order: {
    size: [120, 60],
    view: FLAT,
    build(world) {
      world.spawn(Transform2({ y: 12 }), Text({ text: 'Behind', size: 24 }));
      world.spawn(Transform2({ x: -10 }), Shape({ width: 24, height: 56, fill: '#c33', layer: 1 }));
      const group = world.spawn(Transform2({ y: -12, rotation: 0.2 }), DrawGroup({ opacity: 0.7, layer: 2 }));
      world.spawn(Transform2, Parent({ entity: group }), Text({ text: 'In front', size: 24, color: '#6ff' }));
    },
  },
  space: {
    size: [200, 120],
    view: view3({ background: '#223' }),
    build(world) {
      const turned = { rotation: Quat.fromAxisAngle({ x: 0, y: 1, z: 0 }, 0.7) };
      world.spawn(Transform3({ z: 3 }), Camera3);
      world.spawn(Transform3({ x: -0.8, ...turned }), Mesh);
      world.spawn(
        Transform3({ x: -0.8 + 0.5 * Math.sin(0.7), z: 0.5 * Math.cos(0.7), ...turned }),
        Text({ text: 'Wall', size: 0.4, color: '#c00' }),
      );
      world.spawn(Transform3({ x: 0.2, z: -1.5, y: -0.3 }), Text({ text: 'Hidden', size: 1, color: '#6f9' }));
      world.spawn(
        Transform3({ x: 0.8, y: 1, ...turned }),
        Text({ text: 'Facing', size: 0.6, billboard: true, outlineWidth: 0.08 }),
      );
    },
  },
};
