import type { Plugin } from 'vite';

export const RUNTIME = 'tickwright/portable';

/** What CommonJS requires, followed by names. A `require` of the runtime itself would keep all of it in a bundle. */
export const RUNTIME_PART = 'tickwright-portable-';

export const runtimeParts: Plugin = {
  name: 'tickwright:portable-parts',
  resolveId: { order: 'pre', filter: { id: RegExp(`^${RUNTIME_PART}`) }, handler: (id) => `\0${id}` },
  load: {
    filter: { id: RegExp(`^\0${RUNTIME_PART}`) },
    handler: (id) => `export { ${id.split(RUNTIME_PART)[1]!.replaceAll('-', ', ')} } from '${RUNTIME}';`,
  },
};
