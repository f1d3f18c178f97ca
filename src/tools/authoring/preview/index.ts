export { Preview } from './preview.ts';
export type { EntityProblem } from './problems.ts';
export { projectWith } from './project-with.ts';
export { mapEntityReferences, mapReferences } from './references.ts';
export type { Components, EntityInfo, EntitySource, SourceChange } from './source.ts';
export { WorldSource } from './world-source.ts';
