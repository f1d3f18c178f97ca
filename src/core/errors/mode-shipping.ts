export * from './parts.ts';

/** Chosen by the `production` export condition, so that a bundler drops whatever it guards. */
export const DEVELOPMENT: boolean = false;
