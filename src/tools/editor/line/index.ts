export type { Baking, Calls, Notices } from './calls.ts';
export { connectServer } from './server-line.ts';
export type { ServerLine } from './server-line.ts';
export { connectWorkspace } from './workspace.ts';
