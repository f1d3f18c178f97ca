import type { Feature, SolidSide } from '../features/index.ts';
import type { CompiledShader } from '../gpu/index.ts';
import { loadGatedMeshShader } from '../meshes/index.ts';
import type { EffectDefinition } from './effect.ts';
import { EffectSet, type Member } from './effect-set.ts';
import { guardedOptions, liveSettings, type EffectOptions } from './settings.ts';

/** For the `effects` of `view3`. Write to its fields at any time, to switch or tune it. */
export type Effect<Settings = {}> = EffectOptions<Settings> & {
  /** What draws it. */
  readonly feature: Feature;
};

interface Loads {
  readonly loaded: unknown;
  /** The mesh shader with every gate, if the effect needs it. */
  readonly gated: CompiledShader | undefined;
  readonly priming: CompiledShader | undefined;
}

const features = /* @__PURE__ */ new WeakMap<object, Feature>();
const members = /* @__PURE__ */ new WeakMap<SolidSide, Member[]>();

/** What brings an effect into a view. A definition has only one. Without `view3` it does nothing. */
export function effectFeature<Settings extends object, Loaded>(
  definition: EffectDefinition<Settings, Loaded>,
): Feature {
  if (!features.has(definition))
    features.set(definition, featureOf(definition as object as EffectDefinition));
  return features.get(definition)!;
}

/** An effect with a game's settings. */
export function effectOf<Settings extends object, Loaded>(
  definition: EffectDefinition<Settings, Loaded>,
  options: EffectOptions<Settings>,
): Effect<Settings> {
  // It isn't enumerable, so that a copy of the effect holds just its settings.
  const effect = Object.defineProperty({ ...options }, 'feature', { value: effectFeature(definition) });
  return guardedOptions(definition, effect as Effect<Settings>);
}

/** Of what `effectOf` gave. */
export function definitionOf({ feature }: Effect): EffectDefinition | undefined {
  return (feature as { definition?: EffectDefinition } | undefined)?.definition;
}

function featureOf(definition: EffectDefinition): Feature {
  const feature: Feature<unknown, Loads> & { readonly definition: EffectDefinition } = {
    name: definition.name,
    definition,
    async load(supplies) {
      const { backend } = supplies;
      const isGated = Boolean(definition.gates ?? definition.prepass);
      const [loaded, gated, priming] = await Promise.all([
        definition.load?.(backend, supplies),
        isGated ? loadGatedMeshShader(backend) : undefined,
        isGated
          ? backend === 'webgl2'
            ? import('./priming-glsl.ts')
            : import('./priming-wgsl.ts')
          : undefined,
      ]);
      return { loaded, gated, priming: priming?.default };
    },
    attach(around, loads) {
      const { solids } = around;
      if (!solids) return { dispose() {} };
      const { graphics } = solids;
      const given = graphics.effects.findLast((effect) => effect.feature === feature);
      const settings = liveSettings(
        definition,
        () => given as Record<string, unknown> | undefined,
        () => graphics.quality,
      );
      const member: Member = { ...loads, definition, settings };
      const all = [...(members.get(solids) ?? []), member];
      members.set(solids, all);
      solids.setEffects((device, plain) => new EffectSet(device, plain, all, around));
      return {
        pending: () => (settings.enabled ? member.hooks?.pending?.() : undefined),
        dispose() {},
      };
    },
  };
  return feature;
}
