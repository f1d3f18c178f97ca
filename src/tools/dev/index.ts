export { tickwright } from './hot-plugin.ts';
export { serveProject } from './server.ts';
export type { DevServer, ServeOptions } from './server.ts';
