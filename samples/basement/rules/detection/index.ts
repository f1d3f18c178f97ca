// Parts that only leave signatures import signatures.ts itself, since the rest of this folder stands on them.

export { contain, Containment, containmentOf } from './containment.ts';
export { noticing, scrubRateOf, withdrawReport } from './noticing.ts';
export { dangerOf, Detection, Observer, observersOf, postObservers, tracesOf } from './observers.ts';
export type { ChannelStatus, ObserverStatus } from './observers.ts';
export { CHANNELS, leaveSignature, Signature, type Channel } from './signatures.ts';
