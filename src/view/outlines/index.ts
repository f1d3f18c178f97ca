export { outlines, outlinesFeature } from './effect.ts';
export { inkLines, type InkLineSettings } from './ink-lines.ts';
