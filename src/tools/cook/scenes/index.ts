export { canonicalText, newEntityId, withEntity } from './canonical.ts';
export type { AuthoredFile } from './canonical.ts';
export { checkScenes } from './check.ts';
export { writeJsonSchemas } from './editor-schemas.ts';
