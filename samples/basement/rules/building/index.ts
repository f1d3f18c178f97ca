export { Budget } from './budget.ts';
export type { Price } from './budget.ts';
export { Build } from './build.ts';
export { Building, catalogue, itemOf, refuseIfUnavailable } from './catalogue.ts';
export type { Item } from './catalogue.ts';
export { Demolish, demolitionAt } from './demolish.ts';
export type { Demolition } from './demolish.ts';
