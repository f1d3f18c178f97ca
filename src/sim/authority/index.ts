export { clientSideOf, isOnline } from './client.ts';
export type { ClientSide } from './client.ts';
export { Fixture, holderOf, Instance, ownedBy, Owner, ownerOf, Predicted, SpawnKey } from './ownership.ts';
export { predict } from './predict.ts';
export { precisionAt, replicate } from './replicate.ts';
export type { ReplicationMark, Precision, ReplicateOptions } from './replicate.ts';
export type { NewRoom, RoomInfo } from './rooms.ts';
export type { Interest, OnlineRules, OnlineOptions } from './settings.ts';
