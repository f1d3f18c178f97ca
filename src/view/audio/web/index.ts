export { browserBackend, webBackend } from './output.ts';
