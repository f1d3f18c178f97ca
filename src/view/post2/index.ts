export { postProcess2 } from './post-process.ts';
export type { PostProcess2, PostProcess2Options } from './post-process.ts';
