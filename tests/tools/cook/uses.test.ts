import { join } from 'node:path';
import { expect, test } from 'vitest';
import { featuresUsed, uses3d } from '../../../src/tools/cook/uses.ts';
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

test("a feature is found by an import from any of the engine's entry points", () => {
  const found = (code) =>
    featuresUsed({ assets: {} }, [join(scratchFolder({ 'a.ts': code }), 'a.ts')]).map(({ name }) => name);
  expect(found("import { burst, view } from 'tickwright/view';")).toEqual(['particlesFeature']);
  expect(found("import { view } from 'tickwright/view'; import { burst } from './pipe.ts';")).toEqual([]);
});
