export { serveMcp } from './serve-mcp.ts';
export type { PictureRequest } from './session.ts';
