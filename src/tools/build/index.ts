export { viteConfig } from './bundle.ts';
export type { Mode } from './engine-plugin.ts';
export { loadProject } from './load.ts';
export type { LoadOptions } from './load.ts';
export { tickwright } from './plugin.ts';
export type { PluginOptions } from './plugin.ts';
export { PAGE, pagePlugin } from './page.ts';
export { buildProject, bundleSite } from './web.ts';
export type { BuildOptions, BuildResult, BuiltFile } from './web.ts';
