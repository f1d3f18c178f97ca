// `tickwright/vite`: the plugin, and what the verbs do, for scripts.

export { loadProject, tickwright } from './tools/build/index.ts';
export type { LoadOptions, Mode, PluginOptions } from './tools/build/index.ts';
export { cook } from './tools/cook/index.ts';
export type { CookOptions, CookResult, Problem } from './tools/cook/index.ts';
