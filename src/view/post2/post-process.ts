import { fail } from '../../core/errors/index.ts';
import {
  definitionOf,
  guardedOptions,
  type Effect,
  type EffectDefinition,
  type EffectOptions,
} from '../effects/index.ts';
import type { Feature } from '../features/index.ts';
import { loadPostShaders } from '../post/index.ts';
import { Finisher, type Loads } from './finisher.ts';
import { DESCRIPTION, type FlatSettings } from './settings.ts';

/** What `postProcess2` takes. */
export type PostProcess2Options = EffectOptions<FlatSettings> & {
  /** Those that need only the picture, such as `colorGrade` and `vignette`. */
  readonly effects?: readonly Effect[];
};

/** For the `features` of a view. Write to its settings at any time. */
export type PostProcess2 = EffectOptions<FlatSettings> & Feature;

/**
 * Runs what the cameras have drawn through passes, bloom and effects.
 *
 *     const post = postProcess2({ bloom: 0.5, effects: [vignette()] });
 *     export default view({ features: [post] });
 */
export function postProcess2({ effects = [], ...given }: PostProcess2Options = {}): PostProcess2 {
  const members = effects
    .map((effect) => ({ effect, definition: flatDefinitionOf(effect) }))
    .sort((a, b) => (a.definition.order ?? 0) - (b.definition.order ?? 0));
  const feature: Feature<unknown, Loads> = {
    name: DESCRIPTION.name,
    async load(supplies) {
      const { backend } = supplies;
      const [{ copy }, post, loaded] = await Promise.all([
        backend === 'webgl2' ? import('./shaders-glsl.ts') : import('./shaders-wgsl.ts'),
        loadPostShaders(backend),
        Promise.all(members.map(({ definition }) => definition.load?.(backend, supplies))),
      ]);
      return { copy, post, effects: members.map((member, index) => ({ ...member, loaded: loaded[index] })) };
    },
    attach: (around, loads) => new Finisher(around, loads, options),
  };
  // Inherited, so that its own fields are just its settings.
  const options: PostProcess2 = guardedOptions(
    DESCRIPTION,
    Object.assign(Object.create(feature) as Feature, given),
  );
  return options;
}

function flatDefinitionOf(effect: Effect): EffectDefinition {
  const definition = definitionOf(effect);
  if (definition?.flat) return definition;
  return fail(
    'effect-invalid',
    definition
      ? `${definition.name} needs a 3D scene, so postProcess2 can't run it.`
      : "One of postProcess2's effects isn't an effect.",
    'Give it effects such as colorGrade({ … }) and vignette(), and list the rest in view3({ effects }).',
  );
}
