export { AskErrand, errandsOf, listErrands, runErrands, type ErrandStatus } from './errands.ts';
export { Charm, correspondence, inventPersonas, personasOf, reactionOf, WriteTo } from './letters.ts';
export type { PersonaStatus, Reaction } from './letters.ts';
