// `tickwright/vite`: the plugin, and what the verbs do, for scripts.

export { buildProject, loadProject, tickwright } from './tools/build/index.ts';
export type { BuildOptions, BuildResult, LoadOptions, Mode, PluginOptions } from './tools/build/index.ts';
export { cook } from './tools/cook/index.ts';
export type { CookOptions, CookResult, Problem } from './tools/cook/index.ts';
export { serveProject } from './tools/dev/index.ts';
export type { DevServer, ServeOptions } from './tools/dev/index.ts';
