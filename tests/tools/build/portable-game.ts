import * as exact from '../../../src/core/math/index.ts';
import { scratchProject } from '../../support/projects.ts';

const FORMULA = 'Math.sin(x) + Math.pow(x, 1.7) + x ** 0.3 + Math.cos(1e22) + 1.1 ** 37.3';

/** What the game's every copy of the formula must give. */
export const wave = (x) =>
  exact.sin(x) + exact.pow(x, 1.7) + exact.pow(x, 0.3) + exact.cos(1e22) + exact.pow(1.1, 37.3);

const installed = (name, fields, files) => ({
  [`node_modules/${name}/package.json`]: { name, version: '1.0.0', ...fields },
  ...Object.fromEntries(Object.entries(files).map(([file, text]) => [`node_modules/${name}/${file}`, text])),
});

/** A game whose rules compute one formula themselves, in an ES package, and in a CommonJS one. */
export function portableGame(files = {}) {
  return scratchProject({
    'package.json': { type: 'module' },
    ...installed(
      'modern',
      { type: 'module', exports: { development: './checked.js', default: './index.js' } },
      {
        'index.js': "export * from './wave.js';",
        'checked.js': `export const wave = (x) => ${FORMULA};\nexport const roll = () => Math.random();`,
        'wave.js': `export const wave = (x) => ${FORMULA};\nexport const roll = () => Math.random();`,
      },
    ),
    ...installed(
      'classic',
      { main: 'index.js' },
      {
        'index.js': "'use strict';\nmodule.exports = { wave: require('./wave.cjs'), cube: (x) => x ** 3 };",
        'wave.cjs': `'use strict';\nmodule.exports = function (x) { return ${FORMULA}; };`,
      },
    ),
    ...installed(
      'scenery',
      { type: 'module', main: 'index.js' },
      { 'index.js': 'export const sway = (x) => Math.tanh(x);' },
    ),
    'rules/index.ts': `import { component, number, rules, system, write } from 'tickwright';
import { wave as classic } from 'classic';
import { wave as modern } from 'modern';

export const Waves = component('Waves', { x: number(), own: number(), modern: number(), classic: number() });

export default rules({
  start(tick) {
    for (let i = 1; i <= 200; i++) tick.spawn(Waves({ x: i / 7 }));
  },
  systems: [
    system('wave', [write(Waves)], (_, waves) => {
      const x = (waves.x **= 1.01);
      waves.own = ${FORMULA};
      waves.modern = modern(x);
      waves.classic = classic(x);
    }),
  ],
});`,
    'view/index.ts': "import { sway } from 'scenery';\nexport default (x: number) => Math.asinh(sway(x));",
    ...files,
  });
}
