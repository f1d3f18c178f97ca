import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';

const repository = fileURLToPath(new URL('../..', import.meta.url));
const scratch = realpathSync(mkdtempSync(path.join(tmpdir(), 'tickwright-lint-')));
afterAll(() => rmSync(scratch, { recursive: true }));

const LAYERS = ['engine(layers)'];
const IMPURE = ['tickwright(deterministic)'];
const RULES_IMPORT = ['tickwright(rules-imports)'];
const INEXACT = ['engine(exact-maths)'];
const CLEAN = [];

/** The loader makes these portable in a game, and leaves the engine as it is. */
const REWRITTEN = [
  'Math.sin(1)',
  'Math.hypot(1, 2)',
  'globalThis.Math.sin(1)',
  'Math',
  '(x) => x ** 2',
  '(x) => (x **= 2)',
];

const imports = (specifier) => `import '${specifier}';`;
const uses = (expression) => `export const value = ${expression};`;

/** Each case is [folder or file, source, the rules it breaks]. One run of the linter serves them all. */
function lintCases(name, install, cases) {
  const root = path.join(scratch, name);
  const fileOf = (place, index) => (place.endsWith('.ts') ? place : `${place}/case-${index}.ts`);
  let diagnostics;

  beforeAll(() => {
    cases.forEach(([place, source], index) => {
      const file = path.join(root, fileOf(place, index));
      mkdirSync(path.dirname(file), { recursive: true });
      writeFileSync(file, source);
    });
    install(root);
    const linter = path.join(repository, 'node_modules/oxlint/bin/oxlint');
    const run = spawnSync(process.execPath, [linter, '--format=json', '--ignore-pattern=node_modules'], {
      cwd: root,
      encoding: 'utf8',
    });
    if (!run.stdout.startsWith('{')) throw new Error(run.stdout + run.stderr);
    diagnostics = JSON.parse(run.stdout).diagnostics;
  }, 60_000);

  cases.forEach(([place, source, broken], index) => {
    test(`${broken.length > 0 ? 'refuses' : 'accepts'} in ${place}: ${source}`, () => {
      const found = diagnostics.filter(
        ({ filename }) => filename.replaceAll('\\', '/') === fileOf(place, index),
      );
      expect(found.map(({ code }) => code)).toEqual(broken);
    });
  });
}

describe('a game that extends the shared settings', () => {
  const install = (root) => {
    cpSync(path.join(repository, 'lint'), path.join(root, 'node_modules/tickwright/lint'), {
      recursive: true,
    });
    writeFileSync(path.join(root, 'node_modules/tickwright/package.json'), '{ "type": "module" }');
    writeFileSync(
      path.join(root, '.oxlintrc.json'),
      '{ "extends": ["./node_modules/tickwright/lint/game.json"] }',
    );
  };
  // A parent folder called "rules" must not turn the whole project into rules.
  lintCases('rules/game', install, [
    ...[
      'Date.now()',
      'new Date()',
      'performance.now()',
      'setTimeout(() => 1)',
      'Math.random()',
      "Math['random']()",
      'globalThis.Math.random()',
      'globalThis.Date.now()',
      'globalThis',
      'document.body',
      'new Image()',
      'localStorage',
      'fetch',
      'crypto.randomUUID()',
      'new WeakRef({})',
      "'a'.localeCompare('b')",
    ].map((expression) => ['rules', uses(expression), IMPURE]),
    ...REWRITTEN.map((expression) => ['rules', uses(expression), CLEAN]),
    ['rules/deep/er', 'export const { floor, random } = Math;', IMPURE],
    ['rules', 'export const { floor, sqrt } = Math;', CLEAN],
    ['rules', uses('Math.sqrt(Math.PI) + new Float64Array(1)[0]!'), CLEAN],
    ['rules', uses('(window, Math) => window.width + Math.sin'), CLEAN],
    ['rules', uses('[1] as const satisfies Readonly<Partial<Date | number[] | typeof performance>>'), CLEAN],
    ['rules', imports('../view/hud.ts'), RULES_IMPORT],
    ['rules/deep', "export type { Hud } from '../../view/hud.ts';", RULES_IMPORT],
    ['rules', imports('tickwright/view'), RULES_IMPORT],
    ['rules', imports('node:fs'), RULES_IMPORT],
    ['rules/deep', imports('../view/cone.ts'), CLEAN],
    ['rules', imports('tickwright'), CLEAN],
    ['view', uses('Math.sin(Date.now()) ** 2'), CLEAN],
    ['tests/rules', uses('Date.now()'), CLEAN],
    ['view', imports('../rules/index.ts'), CLEAN],
    ['view', uses('(a, b) => a == b'), ['eslint(eqeqeq)']],
    ['view', 'debugger;', ['eslint(no-debugger)']],
    ['view', uses('1 as any'), ['typescript(no-explicit-any)']],
  ]);
});

describe('the engine', () => {
  const install = (root) => {
    for (const name of ['lint', '.oxlintrc.json', 'package.json']) {
      cpSync(path.join(repository, name), path.join(root, name), { recursive: true });
    }
  };
  lintCases('engine', install, [
    ['src/core/ecs', uses('Date.now()'), IMPURE],
    ['src/sim/input', uses('globalThis.Math.random()'), IMPURE],
    ...REWRITTEN.flatMap((expression) =>
      ['src/core/math', 'src/sim/input'].map((place) => [place, uses(expression), INEXACT]),
    ),
    ['samples/a/rules', uses('Math.random()'), IMPURE],
    ['samples/a/rules', uses('Math.cos(1)'), CLEAN],
    ['samples/a/rules', imports('../view/index.ts'), RULES_IMPORT],
    ['samples/a/view', uses('Math.cos(1)'), CLEAN],
    ['src/view/render', uses('Math.cos(1)'), CLEAN],
    ['tests/core', uses("eval('1')"), ['eslint(no-eval)']],
    ['scripts', uses("new Function('')"), ['eslint(no-new-func)']],

    ['src/core/ecs', imports('../schema/index.ts'), CLEAN],
    ['src/core/ecs/deep', imports('../world.ts'), CLEAN],
    ['src/core/ecs', imports('#mode'), CLEAN],
    ['src/view/render', imports('../../sim/replay/index.ts'), CLEAN],
    ['src/view/render', imports('./sprite.wesl?raw'), CLEAN],
    ['src/hosts/browser', imports('../../view/render/index.ts'), CLEAN],
    ['src/tools/cli', imports('../../../package.json'), CLEAN],
    ['src/core/schema', imports('../ecs/index.ts'), LAYERS],
    ['src/core/ecs', imports('../schema/number.ts'), LAYERS],
    ['src/core/ecs', imports('../schema'), LAYERS],
    ['src/sim/input', imports('../../platform/clock/index.ts'), LAYERS],
    ['src/runtime/game', imports('../../view/render/index.ts'), LAYERS],
    ['src/view/ui', imports('../../net/wire/index.ts'), LAYERS],
    ['src/hosts/server', imports('../../tools/cook/index.ts'), LAYERS],
    ['src/core/math', "import type { A } from '../ecs/index.ts'; export type B = A;", LAYERS],
    ['src/core/math', "export type B = import('../ecs/index.ts').A;", LAYERS],
    ['src/core/math', "export { a } from '../ecs/index.ts';", LAYERS],
    ['src/core/math', "export * from '../ecs/index.ts';", LAYERS],
    ['src/core/math', uses("import('../ecs/index.ts')"), LAYERS],
    ['src/core/math', uses('import(`../ecs/index.ts`)'), LAYERS],
    ['src/core/math', uses('(name) => import(name)'), LAYERS],
    ['src/tools/dev', uses('(name) => import(name)'), CLEAN],
    ['src/core/unlisted', uses('1'), LAYERS],
    ['src/core', uses('1'), LAYERS],

    ['src', imports('./view/render/index.ts'), CLEAN],
    ['src', imports('./view/render/batch.ts'), LAYERS],
    ['src/sim/input', imports('../../index.ts'), LAYERS],
    ['src/sim/input', imports('tickwright'), LAYERS],

    ['src/tools/cook', imports('node:fs'), CLEAN],
    ['src/hosts/headless', imports('node:fs'), CLEAN],
    ['src/platform/files/node.ts', imports('node:fs'), CLEAN],
    ['src/platform/files', imports('node:fs'), LAYERS],
    ['src/hosts/browser', imports('node:fs'), LAYERS],
    ['src/view/gpu/node.ts', imports('node:fs'), LAYERS],

    ['src/hosts/browser', imports('../../view/gpu/webgpu/index.ts'), CLEAN],
    ['src/hosts/browser', imports('../../view/devices/browser/index.ts'), CLEAN],
    ['src/tools/testing', imports('../../platform/files/memory.ts'), CLEAN],
    ['src/view/gpu/webgpu', imports('./index.ts'), CLEAN],
    ['src/view/gpu/webgpu', imports('../device.ts'), CLEAN],
    ['src/platform/files', imports('./memory.ts'), CLEAN],
    ['src/hosts/browser', imports('../../view/gpu/webgpu/device.ts'), LAYERS],
    ['src/view/render', imports('../gpu/null/index.ts'), LAYERS],
    ['src/view/gpu', imports('./webgl2/index.ts'), LAYERS],
    ['src/view/gpu/webgl2', imports('../webgpu/device.ts'), LAYERS],
    ['src/runtime/game', imports('../../platform/clock/node.ts'), LAYERS],
    ['src', imports('./view/gpu/webgpu/index.ts'), LAYERS],

    ...['tickwright', 'tickwright/testing', '#content', '#project', 'vitest', '../rules/index.ts'].map(
      (specifier) => ['samples/a/tests', imports(specifier), CLEAN],
    ),
    ['samples/a/view', imports('../../../src/index.ts'), LAYERS],
    ['samples/a/view', imports('../../b/view/index.ts'), LAYERS],
    ['bench/games/a/view', imports('three'), LAYERS],
    ['tests/core', imports('../../src/core/ecs/world.ts'), CLEAN],
  ]);
});
