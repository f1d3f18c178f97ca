export { fail, messageOf, TickwrightError } from './error.ts';
export { suggest } from './suggest.ts';
