import type { AssetHandle } from '../../core/assets/index.ts';
import type { Attachment } from '../features/index.ts';
import type { CompiledShader, Device, Pipeline } from '../gpu/index.ts';
import type { Target } from '../graph/index.ts';
import type { CustomMaterial } from '../materials/index.ts';
import type { SceneEffects, ScenePlan, Stock } from '../meshes/index.ts';
import {
  cover,
  Keeper,
  sceneFormat,
  type PassContext,
  type PassTools,
  type PostScene,
  type PostSettings,
} from '../post/index.ts';
import type { SceneFormats } from '../shading/index.ts';
import type { EffectContext, EffectDefinition, EffectHooks } from './effect.ts';
import { EFFECT_GROUP, fitted, fittingOf, type Fitting } from './gates.ts';
import { LitGroups } from './lit-group.ts';
import { PREPASS_FORMATS, ScenePasses } from './scene-passes.ts';

/** One effect of a view. */
export interface Member {
  readonly definition: EffectDefinition;
  readonly settings: { readonly enabled?: unknown };
  readonly loaded: unknown;
  /** The mesh shader with every gate, if the effect needs it. */
  readonly gated: CompiledShader | undefined;
  /** It comes with `gated`. */
  readonly priming?: CompiledShader | undefined;
  /** Those for the present device, once it has drawn. */
  hooks?: EffectHooks | undefined;
}

/** Runs a view's effects on one device. */
export class EffectSet implements SceneEffects {
  readonly root: CompiledShader;
  readonly prepass: SceneEffects['prepass'];
  readonly #members: readonly Member[];
  /** Those that the log has yet to be told of. */
  readonly #unsupported: Member[];
  readonly #around: Attachment;
  readonly #keeper = new Keeper();
  readonly #tools: PassTools;
  readonly #groups: LitGroups;
  readonly #fitting: Fitting | undefined;
  readonly #fitted = new WeakMap<CompiledShader, CompiledShader>();
  #stock!: Stock;
  #formats!: SceneFormats;
  /** Those that are on in this frame. */
  #active: readonly Member[] = [];
  /** Of the viewpoint that is being drawn. */
  #passes!: ScenePasses;
  #context!: EffectContext;

  constructor(device: Device, plain: CompiledShader, members: readonly Member[], around: Attachment) {
    const { assets, log } = around;
    this.#around = around;
    this.#tools = { device, format: sceneFormat(device), assets, log, keep: this.#keeper.keep };
    this.#unsupported = members.filter(({ definition }) => lackedBy(device, definition));
    this.#members = members
      .filter(({ definition }) => !lackedBy(device, definition))
      .sort((a, b) => (a.definition.order ?? 0) - (b.definition.order ?? 0));
    const definitions = this.#members.map(({ definition }) => definition);
    const gated = this.#members.find((member) => member.gated)?.gated;
    const gates = definitions.flatMap((definition) => definition.gates ?? []);
    const bindings = definitions.flatMap((definition) => definition.bindings ?? []);
    this.#fitting = gated && fittingOf(plain, gated, gates, bindings);
    this.root = gated ? this.#fit(gated) : plain;
    this.#groups = new LitGroups(this.#tools, this.root.groups[EFFECT_GROUP]!, plain.groups[EFFECT_GROUP]!);
    const reflects = definitions.some(({ prepass }) => prepass === 'reflectance');
    this.prepass = definitions.some(({ prepass }) => prepass)
      ? {
          label: 'prepass',
          fragmentEntry: 'survey',
          colorFormats: PREPASS_FORMATS.slice(0, reflects ? 3 : 2),
          sampleCount: 1,
          constants: { REFLECTANCE: reflects },
        }
      : undefined;
  }

  fit(shader: CustomMaterial['shader']): CompiledShader {
    return this.#fitting ? this.#fit(shader.gated ?? shader) : shader;
  }

  update(stock: Stock, formats: SceneFormats): void {
    this.#stock = stock;
    this.#formats = formats;
    for (const { definition } of this.#unsupported.splice(0)) {
      const message = `${definition.name} is left out, since the device has no ${lackedBy(stock.device, definition)}.`;
      this.#tools.log.info(message, { code: 'effect-unsupported' });
    }
    for (const member of this.#members) member.hooks ??= this.#create(member);
    const isRaw = this.#around.solids!.graphics.debug !== 'none';
    const enabled = this.#members.filter(({ settings }) => settings.enabled && !isRaw);
    const replaced = enabled.flatMap(({ definition }) => definition.replaces ?? []);
    this.#active = enabled.filter(({ definition }) => !replaced.includes(definition.name));
    for (const { hooks } of this.#active) hooks!.update?.();
  }

  warm(): void {
    this.#primer();
    for (const { hooks } of this.#members) hooks!.warm?.();
  }

  begin(plan: ScenePlan): void {
    const { graph, viewpoint, width, height, sun, reads } = plan;
    const passes = new ScenePasses(plan, this.#groups, this.prepass?.colorFormats!.length ?? 0);
    const { prepass, bind, light } = passes;
    if (this.#active.some(({ definition }) => definition.prepass)) plan.depth = () => prepass().depth;
    plan.gated = { layout: this.root.groups[EFFECT_GROUP]!, fit: this.#fit };
    this.#passes = passes;
    this.#context = {
      ...this.#tools,
      graph,
      viewpoint,
      width,
      height,
      sun,
      time: this.#stock.time,
      depth: plan.depth,
      prepass,
      bind,
      light,
      lightReads: [...reads],
    };
    for (const { hooks } of this.#active) hooks!.beforeScene?.(this.#context);
  }

  addScene(): void {
    const { color, drawOver, omitMeshes, lists } = this.#passes;
    const primer = this.#primer();
    this.#passes.addScene(
      () => {
        for (const { hooks } of this.#active)
          hooks!.afterSolids?.({ ...this.#context, color, drawOver, omitMeshes, lists });
      },
      primer && ((pass, depth) => cover(this.#tools, pass, primer, { known: depth.texture })),
    );
  }

  finish({ color: first, depth }: PostScene): Target {
    const context = (this.#context = { ...this.#context, depth });
    return this.#active.reduce(
      (color, { hooks }) => hooks!.afterScene?.({ ...context, color }) ?? color,
      first,
    );
  }

  extend(settings: PostSettings): PostSettings {
    const late = this.#active
      .filter(({ hooks }) => hooks!.afterToneMap)
      .map(({ hooks, definition: { name } }) => {
        const pass = ({ color, format }: PassContext) =>
          hooks!.afterToneMap!({ ...this.#context, color, format });
        return { afterToneMap: Object.defineProperty(pass, 'name', { value: name }) };
      });
    return late.length > 0 ? { ...settings, passes: [...late, ...settings.passes] } : settings;
  }

  noteAsset(handle: AssetHandle): void {
    this.#keeper.drop(({ key }) => key.includes(handle));
    for (const { hooks } of this.#members) hooks?.noteAsset?.(handle);
  }

  endFrame(): void {
    this.#keeper.endFrame();
  }

  destroy(): void {
    for (const member of this.#members) {
      member.hooks?.dispose?.();
      member.hooks = undefined;
    }
    this.#keeper.drop(() => true);
    this.#groups.destroy();
  }

  /** With MSAA there is none, since a sample may see through a gap that no pixel's middle does. */
  #primer(): Pipeline | undefined {
    const shader = this.#members.find(({ definition }) => definition.prepass)?.priming;
    const { color, depth: depthFormat, sampleCount } = this.#formats;
    if (!shader || sampleCount > 1) return undefined;
    const { device, keep } = this.#tools;
    const depth = { compare: 'always', write: true } as const;
    return keep([shader], () =>
      device.createPipeline({ shader, colorFormats: [color], colorMask: 0, depthFormat, depth }),
    );
  }

  readonly #fit = (shader: CompiledShader): CompiledShader => {
    if (!this.#fitted.has(shader))
      this.#fitted.set(shader, fitted(shader, this.#fitting ?? this.#closed(shader)));
    return this.#fitted.get(shader)!;
  };

  /** Where meshes have the plain shader, an effect's own gets no gate. */
  #closed(shader: CompiledShader): Fitting {
    return fittingOf(this.root, shader, [], []);
  }

  #create({ definition, settings, loaded }: Member): EffectHooks {
    const formatsNow = (): SceneFormats => this.#formats;
    const [, lights, surroundings] = this.root.groups;
    const tools = {
      ...this.#tools,
      settings,
      graphics: this.#around.solids!.graphics,
      stages: this.#stock.stages,
      stock: this.#stock,
      get formats() {
        return formatsNow();
      },
      layouts: { lights: lights!, surroundings: surroundings! },
      around: this.#around,
      fit: this.#fit,
    };
    return definition.create(tools, loaded);
  }
}

function lackedBy({ capabilities }: Device, { needs = [] }: EffectDefinition): string | undefined {
  return needs.find((capability) => !capabilities[capability]);
}
