export { checkScenes } from './check.ts';
export { writeJsonSchemas } from './editor-schemas.ts';
