export { serveProject } from './server.ts';
export type { DevServer, ServeOptions } from './server.ts';
