export * from './parts.ts';

/** Whether the checks that only help a game's author are on. `#mode` picks this file or its twin. */
export const DEVELOPMENT: boolean = true;
