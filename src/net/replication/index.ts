export type { Feed } from './feed.ts';
export { Replica } from './replica.ts';
export { Replicator } from './replicator.ts';
