import type { Audio } from '../../audio/index.ts';
import type { Feature } from '../../features/index.ts';

/** By name, so that a game with no sound doesn't ship the mixer. */
export function audioOf(frame: object): Audio | undefined {
  const { services } = frame as { services: ReadonlyMap<Feature, unknown> };
  return [...services].find(([{ name }]) => name === 'audioFeature')?.[1] as Audio | undefined;
}
