export { dial } from './dial.ts';
export { LinkServer } from './link-server.ts';
export type { LinkServerOptions } from './link-server.ts';
