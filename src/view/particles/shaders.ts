import { DEVELOPMENT } from '#mode';
import type { Manifest } from '../../core/assets/index.ts';
import type { Supplies } from '../features/index.ts';
import type { CompiledShader } from '../gpu/index.ts';
import type { Simulator, StepShaders } from './simulator.ts';

/** Each rank is a chunk of its own, so a game downloads only what its effects need. */
export interface ParticleShaders {
  /** By rank. */
  readonly ranks: readonly CompiledShader[];
  /** The last again, with what lies behind effects' gates. */
  readonly gated: CompiledShader | undefined;
  readonly stepping: (StepShaders & { readonly Simulator: typeof Simulator }) | undefined;
}

/** The highest that a game's effects have. */
export function rankIn({ assets }: Manifest): number {
  return Object.values(assets).reduce(
    (most, entry) => Math.max(most, (entry.kind === 'emitter' && entry.rank) || 0),
    0,
  );
}

export async function loadParticleShaders({ backend, manifest }: Supplies): Promise<ParticleShaders> {
  // An edit can raise an effect's rank.
  const rank = DEVELOPMENT ? 2 : rankIn(manifest);
  const isGl = backend === 'webgl2';
  const [{ particles }, stepping, shading] = await Promise.all([
    isGl ? import('./shaders-glsl.ts') : import('./shaders-wgsl.ts'),
    rank < 1 ? undefined : isGl ? import('./shaped-glsl.ts') : import('./shaped-wgsl.ts'),
    rank < 2 ? undefined : isGl ? import('./shaded-glsl.ts') : import('./shaded-wgsl.ts'),
  ]);
  const ranks = [particles, stepping?.shaped, shading?.plain].filter((shader) => shader !== undefined);
  return { ranks, gated: shading?.gated, stepping };
}
