export { copy } from './accessor.ts';
export { Dormant, Inactive, includeInactive, onlyInactive, SwitchedOff } from './activity.ts';
export { Changes } from './changes.ts';
export { allocateColumn } from './column.ts';
export { rowArraysOf } from './column-loop.ts';
export { component, kindsOf, kindCount, kindsSoFar, resource, tag } from './component.ts';
export type { Addition, Component, Kind, KindFinder, Resource, Tag } from './component.ts';
export { derived } from './derived.ts';
export { blame, culpritOf } from './each.ts';
export { decodeWorld, encodeWorld } from './encoding.ts';
export type { EncodedWorld } from './encoding.ts';
export { describeEntity, MAX_ENTITIES, slotOf } from './entity.ts';
export { event, eventReader } from './events.ts';
export type { EventKind, EventReader } from './events.ts';
export type { CompiledCallback, LoopPlan, Walk } from './field-loop.ts';
export { attachBefore, childOf, Parent } from './hierarchy.ts';
export type { StructPlace } from './layout.ts';
export { copyParticipants, participant, rebuildParticipants } from './participant.ts';
export type { Participant, ParticipantKind } from './participant.ts';
export { lowestBit, Runs, SlotSet, wordsFor } from './slot-set.ts';
export { Snapshot } from './snapshot.ts';
export type { Difference } from './state.ts';
export type { Storage } from './storage.ts';
export type { Store } from './store.ts';
export { having, maybe, without, write } from './terms.ts';
export type {
  ColumnArguments,
  Columns,
  EachArguments,
  Holdable,
  MarkedTerm,
  Reading,
  Term,
  Writing,
} from './terms.ts';
export { World } from './world.ts';
export type { TrackedWorld, WorldOptions, WorldReader, WorldWriter } from './world.ts';
