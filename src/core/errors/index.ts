export { fail, messageOf, TickwrightError } from './error.ts';
export { checkOptions } from './options.ts';
export { suggest } from './suggest.ts';
