import { join } from 'node:path';
import { expect, test } from 'vitest';
import { uses3d } from '../../../src/tools/cook/uses.ts';
import { scratchFolder } from '../../support/projects.ts';

test.each([
  ["import {\n  rules,\n  Mesh,\n} from 'tickwright';", true],
  ['export { Camera3 as Eye } from "tickwright";', true],
  ["import * as $T from 'tickwright'; $T.Mesh();", true],
  ["import * as T from 'tickwright'; T.Sprite(); // Mesh", false],
  ["import { Transform3, Shape as Mesh, type Camera3 } from 'tickwright';", false],
  ["import type { Mesh } from 'tickwright';", false],
  ["import { Mesh } from './navigation.ts';", false],
])('rules with %j need view3: %s', (code, expected) => {
  expect(uses3d({ assets: {} }, [join(scratchFolder({ 'a.ts': code }), 'a.ts')])).toBe(expected);
});

test('content needs view3 if it has a model, or a scene with a mesh', () => {
  const entries = [
    { kind: 'model' },
    { kind: 'scene', components: ['Mesh'] },
    { kind: 'scene', components: ['Sprite'] },
  ];
  expect(entries.map((entry) => uses3d({ assets: { entry } }, []))).toEqual([true, true, false]);
});
