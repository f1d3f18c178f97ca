import { expect, test } from 'vitest';
import { partsUsed } from '../../../src/tools/cook/index.ts';

function used(code, ...assets) {
  const parts = partsUsed([{ assets: { ...assets } }], [code]);
  return Object.keys(parts).filter((part) => parts[part]);
}

test('a game that names no optional part has none', () => {
  expect(used("import { Mesh } from 'tickwright'; const PointLights = 'debugger';")).toEqual([]);
});

test('a part comes with a word in code, however it is reached', () => {
  expect(used("import { SpotLight as Torch } from 'tickwright';")).toEqual(['USES_LAMPS']);
  expect(used("frame['pick3'](at); frame.debug3.line(a, b);")).toEqual(['USES_PICK3', 'USES_DEBUG3']);
  expect(used("graph.create({ format: 'depth24plus-stencil8' });")).toEqual(['USES_STENCIL']);
  expect(used('frame.debug.line(a, b);')).toEqual(['USES_2D']);
});

test('a part comes with an asset, or a component in content', () => {
  expect(used('', { kind: 'model', components: ['PointLight'] })).toEqual([
    'USES_LAMPS',
    'USES_MODELS',
    'USES_MAPS',
    'USES_DETAIL',
    'USES_RESIDENCY',
  ]);
  expect(used('', { kind: 'environment' })).toEqual(['USES_PANORAMAS']);
});

test('code that holds the whole engine may take any component from it', () => {
  const namespace = "import * as engine from 'tickwright';";
  expect(used(`${namespace} engine.Mesh();`)).toEqual([]);
  expect(used(`${namespace} engine[name]();`)).toEqual([
    'USES_2D',
    'USES_LAMPS',
    'USES_AREA_LIGHTS',
    'USES_TERRAIN',
    'USES_PICK3',
    'USES_COLLISION',
  ]);
});
