import type { Plugin } from 'vite';

/** Lets everyday query callbacks run as loops over columns. It changes their speed and nothing else. */
export function fieldLoopPlugin(): Plugin {
  return {
    name: 'tickwright:field-loops',
    transform: {
      filter: { id: /\.[cm]?[jt]sx?$/, code: /from\s*["']tickwright(\/view)?["']/ },
      async handler(source, id) {
        if (!/\bsystem\b|\.(?:each|columns)\(/.test(source)) return undefined;
        const compiled = (await import('./compile.ts')).compileFieldLoops(source, id);
        return compiled && { code: compiled.code, map: compiled.map.toString() };
      },
    },
  };
}
