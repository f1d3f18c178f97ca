import { join } from 'node:path';
import type { InlineConfig } from 'vite';
import { ENGINE_ROOT } from './engine.ts';

/** For a silent build of a project's code, which none of the project's own settings for Vite can change. */
export function bareConfig(root: string): InlineConfig {
  return {
    root,
    configFile: false,
    envDir: false,
    publicDir: false,
    logLevel: 'silent',
    tsconfig: join(ENGINE_ROOT, 'tsconfig.base.json'),
    css: { postcss: {} },
  };
}
