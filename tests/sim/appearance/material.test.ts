import { expect, test } from 'vitest';
import { assetHandle } from '../../../src/core/assets/index.ts';
import { World } from '../../../src/core/ecs/index.ts';
import { Intake } from '../../../src/core/schema/index.ts';
import { Geometry, Material, paramsOf } from '../../../src/sim/appearance/index.ts';
import { Transform3 } from '../../../src/sim/transform/index.ts';
import { codeOf, thrownBy } from '../../support/errors.ts';

const water = assetHandle('material', 'water');
const foam = assetHandle('image', 'foam');
const schema = Material.schema.fields.params;

function spawned(...additions) {
  const world = new World();
  return { world, entity: world.spawn(...additions) };
}

test('parameters of every kind come back from JSON as they were', () => {
  const given = { depth: -0, far: Infinity, on: true, tint: '#f00', wind: { y: 2, x: 1 }, foam, none: null };
  const accepted = schema.accept(given, new Intake('params'));
  expect(accepted).toEqual({ ...given, tint: { r: 1, g: 0, b: 0, a: 1 } });
  const text = JSON.stringify(schema.encode(accepted));
  expect(schema.accept(JSON.parse(text), new Intake('params', { encoded: true }))).toEqual(accepted);
});

test("a hash follows parameters' values, and not their order", () => {
  const hashOf = (params) => spawned(Material({ shader: water, params })).world.hash();
  expect(hashOf({ a: 1, b: '#fff' })).toBe(hashOf({ b: { r: 1, g: 1, b: 1, a: 1 }, a: 1 }));
  const all = [{}, { a: 1 }, { a: true }, { b: 1 }, { a: { x: 1 } }, { a: foam }, { a: null }].map(hashOf);
  expect(new Set(all).size).toBe(all.length);
});

test.each([[[1, 2]], ['red'], [water], [() => 1]])('%s is no parameter', (value) => {
  expect(thrownBy(() => Material({ params: { tint: value } })).problem).toContain('Material.params.tint');
});

test('paramsOf writes in place, copies a position, and refuses another shader', () => {
  const { world, entity } = spawned(Material({ shader: water }), Transform3({ scale: { x: 2 } }));
  world.transact(() => {
    paramsOf(world.write(entity, Material), water).size = world.get(entity, Transform3).scale;
  });
  expect(world.get(entity, Material).params).toEqual({ size: { x: 2, y: 1, z: 1 } });
  expect(codeOf(() => paramsOf(world.get(entity, Material), assetHandle('material', 'lava')))).toBe(
    'material-shader',
  );
});

test('Geometry takes lists and any typed array, but no index that would change', () => {
  const { world, entity } = spawned(
    Geometry({ positions: Float64Array.of(1, 2, 3), indices: Uint16Array.of(0), uvs: [0, 1] }),
  );
  expect(world.get(entity, Geometry)).toMatchObject({
    positions: Float32Array.of(1, 2, 3),
    indices: Uint32Array.of(0),
    uvs: Float32Array.of(0, 1),
  });
  for (const index of [-1, 0.5, NaN])
    expect(thrownBy(() => Geometry({ indices: [0, index] })).problem).toBe(
      `Geometry.indices: item 1 is ${index}.`,
    );
});
