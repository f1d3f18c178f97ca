export { JsonDocument } from './document.ts';
export {
  CONFIG_FILE,
  CONFIG_VERSION,
  configFields,
  DEFAULT_COOK_TIME_LIMIT,
  parseConfig,
} from './project-config.ts';
export type { ProjectConfig } from './project-config.ts';
export { Mistakes } from './mistakes.ts';
export { textOf } from './text.ts';
