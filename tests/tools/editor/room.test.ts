import { expect, test } from 'vitest';
import { Mat4 } from '../../../src/core/math/index.ts';
import { RaySceneBuilder } from '../../../src/core/rays/index.ts';
import { roomAround } from '../../../src/tools/editor/page/light/room.ts';
import { primitiveOf } from '../../../src/view/geometry/index.ts';

test('a probe is fitted to the inner faces of walls, past furniture, and keeps a side that is open', () => {
  const slab = ([x, y, z], [wide, high, deep]) => ({
    geometry: primitiveOf('box'),
    matrix: Mat4.compose({ x, y, z }, { x: 0, y: 0, z: 0, w: 1 }, { x: wide, y: high, z: deep }),
  });
  const walls = [-1, 1].flatMap((side) => [
    slab([3.1 * side, 0, 0], [0.2, 9, 9]),
    slab([0, 0, 2.1 * side], [9, 9, 0.2]),
  ]);
  const instances = [...walls, slab([0, -0.1, 0], [9, 0.2, 9]), slab([1, 0.4, 0], [0.7, 0.8, 0.7])];
  const at = Mat4.compose({ x: 1, y: 1.5, z: 0 }, { x: 0, y: 0, z: 0, w: 1 }, { x: 1, y: 1, z: 2 });
  const box = { size: { x: 8, y: 4, z: 8 }, offset: { x: 0, y: 0, z: 0 } };
  expect(roomAround(new RaySceneBuilder().build({ instances }), at, box)).toEqual({
    size: { x: 6, y: 3.5, z: 2 },
    offset: { x: -1, y: 0.25, z: 0 },
  });
});
