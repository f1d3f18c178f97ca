import { readFileSync } from 'node:fs';
import type { Plugin } from 'vite';

const ENGINE = new URL('../../../', import.meta.url);

/**
 * Gives a `.binary` file of the engine's the bytes of the package's file that it names. In a module, WebAssembly needs
 * no fetch and no wait, so it loads alike in Node, a page, a classic worker and a JavaScript shell. The published
 * engine has these modules already, and doesn't depend on those packages.
 */
export function binaryPlugin(): Plugin {
  return {
    name: 'tickwright:binaries',
    transform: {
      filter: { id: /\/src\/rapier\d\.binary$/ },
      handler(text) {
        const path = text.trim();
        const bytes = readFileSync(new URL(`node_modules/${path}`, ENGINE));
        const credit = `/*! ${path}, by Dimforge, under the Apache License 2.0: https://www.apache.org/licenses/LICENSE-2.0 */`;
        return {
          code: `${credit}\nexport default '${bytes.toString('base64')}';`,
          map: { mappings: '' },
          moduleType: 'js',
        };
      },
    },
  };
}
