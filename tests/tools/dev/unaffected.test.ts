import { expect, test } from 'vitest';
import { unaffectedAssets } from '../../../src/tools/dev/unaffected.ts';

const ASSETS = {
  cave: { kind: 'scene', data: 'a' },
  town: { kind: 'scene', data: 'b' },
  bat: { kind: 'prefab', data: 'c' },
  moss: { kind: 'image', file: 'd' },
};
const { moss: _moss, ...WITHOUT_MOSS } = ASSETS;

test.for([
  ['a scene changes', { ...ASSETS, cave: { kind: 'scene', data: 'e' } }, ['town', 'bat', 'moss']],
  ['an image comes', { ...ASSETS, fern: { kind: 'image', file: 'e' } }, ['cave', 'town', 'bat', 'moss']],
  ['a prefab changes', { ...ASSETS, bat: { kind: 'prefab', data: 'e' } }, []],
  ['an image goes', WITHOUT_MOSS, []],
  ['an image becomes a sound', { ...ASSETS, moss: { kind: 'sound', file: 'e' } }, []],
])('what needs no check after %s', ([, assets, spared]) => {
  expect([...unaffectedAssets({ assets: ASSETS }, { assets })]).toEqual(spared);
});
