export { publicSeedOf } from './act.ts';
export { ClientSimulation } from './client-simulation.ts';
export type { Memory, Prediction } from './client-simulation.ts';
export { Despawned } from './client-world.ts';
export { online } from './online.ts';
export { rewind } from './rewind.ts';
export type { RewindReach } from './rewind.ts';
export { OnlineWorld } from './online-world.ts';
