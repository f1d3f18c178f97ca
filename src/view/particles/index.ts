export type { BurstOptions } from './bursts.ts';
export { burst, burstOn, particleCount, particlesFeature } from './feature.ts';
