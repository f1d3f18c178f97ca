export { openProject } from './project-master.ts';
export type { ProjectMaster } from './project-master.ts';
export { authoredFile } from './project-disk.ts';
