export { powerInvariants } from './invariants.ts';
export { circuitAt, hasCable, isPowered, Outlet, outletAt, powerOf, setCable, Wiring } from './power.ts';
export type { Circuit, Power } from './power.ts';
