import type { AssetHandle } from '../../core/assets/index.ts';
import type { EventKind } from '../../core/ecs/index.ts';
import type { Fields, Frozen, Values } from '../../core/schema/index.ts';
import { serviceOf, type Feature, type Frame } from '../features/index.ts';
import type { BurstOptions } from './bursts.ts';
import { Particles, type Trigger } from './particles.ts';
import { loadParticleShaders, type ParticleShaders } from './shaders.ts';

type AnyFrame = Pick<Frame, 'subscribe'>;

/** Draws `Emitter`s and bursts. The cooker adds it to a game that has an effect. */
export const particlesFeature: Feature<Particles, ParticleShaders> = {
  name: 'particlesFeature',
  load: loadParticleShaders,
  attach: (around, shaders) => new Particles(around, shaders),
};

/** Plays an effect once. */
export function burst(frame: AnyFrame, effect: AssetHandle<'emitter'>, options: BurstOptions = {}): void {
  serviceOf(frame, particlesFeature).burst(effect, options);
}

/**
 * Plays an effect once for each of the game's events of a kind, where `place` says, or by default at the event's own
 * x, y and z. Unlike a listener it is also run for ticks that a seek passes or a restore repeats, so `place` must
 * only compute. Returns the function that stops it.
 */
export function burstOn<F extends Fields>(
  frame: AnyFrame,
  event: EventKind<F>,
  effect: AssetHandle<'emitter'>,
  place: (event: Frozen<Values<F>>) => Omit<BurstOptions, 'clock'> | undefined = positionOf,
): () => void {
  const particles = serviceOf(frame, particlesFeature);
  const trigger: Trigger = { event, effect, place };
  particles.triggers.add(trigger);
  // The events of the game's start belong to no tick that is run.
  const unsubscribe = frame.subscribe(
    event,
    (data, { tick }) => tick === 0 && particles.fire(trigger, data, tick),
  );
  return () => {
    particles.triggers.delete(trigger);
    unsubscribe();
  };
}

/** How many particles the last frame held, counting each as alive for its layer's longest life. */
export function particleCount(frame: AnyFrame): number {
  return serviceOf(frame, particlesFeature).births.count;
}

function positionOf(event: unknown): BurstOptions {
  const { x, y, z } = event as BurstOptions;
  return { x, y, z };
}
