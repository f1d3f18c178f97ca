export { lensOf, sizeAt } from './lens.ts';
export { addStep, stepOf, texturesOf } from './steps.ts';
