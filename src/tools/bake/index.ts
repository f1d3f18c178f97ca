export { bakeMeshes, bakeProblems, staleWarnings } from './bake.ts';
