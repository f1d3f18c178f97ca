import { areSame } from '../../../../core/rays/index.ts';
import type { Effect } from '../../../../view/effects/index.ts';
import { loadFeatures, type Feature, type LoadedFeatures } from '../../../../view/features/index.ts';
import type { Device } from '../../../../view/gpu/index.ts';
import type { View3 } from '../../../../view/screens/index.ts';
import { pathTracing } from '../../../../view/tracing/index.ts';
import { BY_USE } from './by-use.ts';
import type { Scene, Supplies } from './renderer.ts';

/** Paths for each pixel, after which the viewport rests. */
export const TRACED_SAMPLES = 1024;
/** A blur for the game's camera would hide what is being edited, and the viewport has its own tracer. */
const UNSHOWN = ['depthOfField', 'pathTracing'];

/** The effects that the viewport draws with. Each is loaded when it is first needed, since it makes every shader heavier. */
export class SceneEffects {
  listed: readonly Effect[] = [];
  /** Of those, and of the ones that come by use. */
  features: LoadedFeatures = new Map();
  traced = 0;
  readonly #supplies: Supplies;
  readonly #tracing = pathTracing({ samples: TRACED_SAMPLES, onProgress: (done) => (this.traced = done) });
  /** They stay once they have been needed, so that an undo compiles nothing. */
  readonly #used = new Set<Feature>();
  #loaded: LoadedFeatures = new Map();
  #loading: Promise<unknown> | undefined;
  #failure: { readonly error: unknown } | undefined;

  constructor(supplies: Supplies) {
    this.#supplies = supplies;
  }

  /** Returns whether they are as they were. It throws once for a load that has failed. */
  follow({ world, look, project, effects, traces = false }: Scene, isFlat: boolean): boolean {
    const failure = this.#failure;
    this.#failure = undefined;
    if (failure) throw failure.error;
    for (const [feature, isUsed] of BY_USE)
      if (!this.#used.has(feature) && (look.features?.includes(feature) || isUsed(world)))
        this.#used.add(feature);
    if (traces) this.#used.add(this.#tracing.feature);
    this.#tracing.enabled = traces && !isFlat;

    const given = (effects && (look as View3).effects) || [];
    const own = given.filter(({ feature }) => !UNSHOWN.includes(feature.name));
    const wanted = isFlat ? [] : [...this.#used, ...own.map(({ feature }) => feature)];
    if (wanted.some((feature) => !this.#loaded.has(feature))) this.#load(wanted, project);
    const features = new Map([...this.#loaded].filter(([feature]) => wanted.includes(feature)));
    const listed = [...own, this.#tracing].filter(({ feature }) => features.has(feature));
    const isSame = areSame(listed, this.listed) && areSame([...features.keys()], [...this.features.keys()]);
    this.listed = listed;
    this.features = features;
    return isSame;
  }

  /** A traced frame waits for the one before it, so that the camera never lags behind a queue of them. */
  pending(device: Device): Promise<unknown> | undefined {
    const isTracing = this.#tracing.enabled && this.traced > 0 && this.traced < TRACED_SAMPLES;
    return this.#loading ?? (isTracing ? device.idle() : undefined);
  }

  #load(wanted: readonly Feature[], { manifest }: Scene['project']): void {
    const supplies = { ...this.#supplies, backend: this.#supplies.device.backend, manifest };
    this.#loading ??= loadFeatures([...this.#loaded.keys(), ...wanted], supplies, this.#loaded)
      .then(
        (loaded) => (this.#loaded = loaded),
        (error: unknown) => (this.#failure = { error }),
      )
      .finally(() => (this.#loading = undefined));
  }
}
