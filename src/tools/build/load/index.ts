// Apart from the module's own index, since nothing here imports the bundler until it has something to bundle.
export { checkContent, compileProject, loadProject, warnOfStaleBakes } from './load-project.ts';
export type { LoadOptions } from './load-project.ts';
export { hasTerminalView, loadTerminalGame, terminalViewOf } from './terminal-view.ts';
