export { holderOf, ownedBy, Owner, ownerOf, Predicted, predictedSlots, SpawnKey } from './ownership.ts';
export { predict } from './predict.ts';
export { precisionAt, replicate } from './replicate.ts';
export type { Mark, Precision, ReplicateOptions } from './replicate.ts';
export type { Interest, Online, OnlineOptions } from './settings.ts';
