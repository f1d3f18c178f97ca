export { serveEditor } from './server/serve-editor.ts';
export type { EditOptions, ServedEditor } from './server/serve-editor.ts';
