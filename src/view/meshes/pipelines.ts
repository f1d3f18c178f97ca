import { USES_EFFECTS, USES_FINISHES, USES_PICK3 } from '#mode';
import type {
  Blend,
  ColorFormat,
  CompiledShader,
  Device,
  GroupLayout,
  Pipeline,
  PipelineDescriptor,
} from '../gpu/index.ts';
import { GENERAL_LIGHTS, SHADOW_DEPTH, SHADOW_FORMAT } from '../lights/index.ts';
import { transmits, type StyleKind } from '../materials/index.ts';
import { GENERAL_SURROUNDINGS } from '../shading/index.ts';
import type { SceneEffects } from './scene.ts';
import { DEBUG_VIEWS, type DebugView } from './settings.ts';
import { NORMAL_BIT, type Layout } from './vertex-format.ts';

export const DEPTH_FORMAT = 'depth32float';
export const PICK_FORMAT = 'rgba32uint';

/** What a mesh is drawn for. The first three need the lights and surroundings bound. */
export const PREPASS = 0;
export const SOLID = 1;
export const BLENDED = 2;
export const SHADOW = 3;
export const DEPTH = 4;
export const PICK = 5;

type Constants = Readonly<Record<string, number | boolean>>;

/** What lit pipelines must know of the scene and the settings. */
export interface Lighting {
  readonly constants: Constants;
  readonly format: ColorFormat;
  readonly sampleCount: 1 | 4;
  readonly debug: DebugView;
}

/** Meshes of one kind are drawn by the same pipelines. */
export interface Kind {
  readonly id: number;
  readonly layout: Layout;
  readonly style: StyleKind;
  /** By purpose, for the present lighting. */
  readonly pipelines: (Pipeline | undefined)[];
  /** The keys of all the pipelines that it has needed. */
  readonly needs: Set<string>;
  users: number;
}

const GENERAL: Constants = { ...GENERAL_LIGHTS, ...GENERAL_SURROUNDINGS };
const KEEP_BEHIND = { srcFactor: 'one', dstFactor: 'one-minus-src-alpha' } as const;
const OVER: Blend = { color: KEEP_BEHIND, alpha: KEEP_BEHIND };
const ADD: Blend = { color: { srcFactor: 'one', dstFactor: 'one' }, alpha: KEEP_BEHIND };

/** Whether it is drawn after the solid meshes, from back to front. */
export function isBlended(style: StyleKind): boolean {
  return hasAlpha(style) || (USES_FINISHES && transmits(style));
}

function hasAlpha({ alphaMode }: StyleKind): boolean {
  return alphaMode === 'blend' || alphaMode === 'add';
}

export function canCast({ layout, style }: Kind): boolean {
  return layout.topology === 'triangle-list' && style.alphaMode !== 'add';
}

/** Whether its outline, drawn for a purpose that isn't lit, depends on its material. */
export function isShapedByStyle(style: StyleKind): boolean {
  return !!style.shader || style.alphaMode !== 'opaque' || (USES_FINISHES && transmits(style));
}

/** Makes each pipeline when it is first needed or warmed, and shares it between the kinds that need it. */
export class Pipelines {
  readonly #device: Device;
  readonly #root: CompiledShader;
  readonly #effects: SceneEffects | undefined;
  /** A shadow map can't be bound while it is drawn. */
  readonly #unlitGroups: readonly GroupLayout[];
  readonly #kinds = new Map<string, Kind>();
  readonly #made = new Map<string, Pipeline>();
  #lighting!: Lighting;
  #nextId = 0;

  constructor(device: Device, root: CompiledShader, effects?: SceneEffects) {
    if (USES_EFFECTS) this.#effects = effects;
    this.#device = device;
    this.#root = root;
    this.#unlitGroups = [root.groups[0]!, [], [], root.groups[3]!];
  }

  setLighting(lighting: Lighting): void {
    this.#lighting = lighting;
    for (const { pipelines } of this.#kinds.values()) pipelines.fill(undefined, SOLID, BLENDED + 1);
  }

  /** The caller becomes one of its users. */
  kindOf(layout: Layout, { shader, constants, variant, alphaMode, doubleSided }: StyleKind): Kind {
    const key = `${layout.key} ${variant} ${alphaMode} ${doubleSided}`;
    let kind = this.#kinds.get(key);
    if (!kind) {
      const style = { shader, constants, variant, alphaMode, doubleSided };
      kind = { id: this.#nextId++, layout, style, pipelines: [], needs: new Set(), users: 0 };
      this.#kinds.set(key, kind);
    }
    kind.users++;
    return kind;
  }

  of(kind: Kind, purpose: number): Pipeline {
    return (kind.pipelines[purpose] ??= this.#choose(kind, purpose));
  }

  /**
   * Makes all that a kind can need, however the scene comes to be lit. One that `isExpected` also gets a quicker
   * pipeline, for the lighting as it stands.
   */
  warm(kind: Kind, isExpected: boolean, withDepth: boolean): void {
    const usual = isBlended(kind.style) ? BLENDED : SOLID;
    if (isExpected) kind.pipelines[usual] = this.#make(kind, this.#describe(kind, usual));
    for (const purpose of [usual, BLENDED]) this.#make(kind, this.#describe(kind, purpose, GENERAL));
    if (canCast(kind)) this.of(kind, SHADOW);
    if (withDepth && usual === SOLID) this.of(kind, DEPTH);
    if (USES_EFFECTS && usual === SOLID && this.#effects?.prepass) this.of(kind, PREPASS);
    if (USES_PICK3) this.of(kind, PICK);
  }

  /** Frees those that only unused kinds need. Until then they wait, in case such a mesh comes back. */
  sweep(): void {
    for (const [key, { users }] of this.#kinds) if (users === 0) this.#kinds.delete(key);
    const needed = new Set([...this.#kinds.values()].flatMap(({ needs }) => [...needs]));
    for (const [key, pipeline] of this.#made) {
      if (needed.has(key)) continue;
      pipeline.destroy();
      this.#made.delete(key);
    }
  }

  destroy(): void {
    this.#kinds.clear();
    this.sweep();
  }

  /** A general pipeline that is ready is better than a wait for a quicker one. */
  #choose(kind: Kind, purpose: number): Pipeline {
    const exact = this.#describe(kind, purpose);
    const general = this.#describe(kind, purpose, GENERAL);
    return this.#make(kind, !this.#made.has(exact.key) && this.#made.has(general.key) ? general : exact);
  }

  #describe(kind: Kind, purpose: number, scene: Constants = this.#lighting.constants): Described {
    const { layout, style } = kind;
    const isLit = purpose <= BLENDED;
    const { constants, ...rest } =
      USES_EFFECTS && purpose === PREPASS
        ? surveyed(kind, this.#lighting, this.#effects!.prepass!)
        : isLit
          ? lit(kind, purpose, { ...this.#lighting, constants: scene })
          : unlit(kind, purpose);
    const custom =
      USES_EFFECTS && style.shader && this.#effects ? this.#effects.fit(style.shader) : style.shader;
    const state = {
      ...rest,
      constants: { ...constants, ATTRIBUTES: layout.attributes, MORPHED: layout.morphed },
      topology: layout.topology,
      vertexLayouts: [layout.vertices],
    };
    const groups = isLit ? this.#root.groups : this.#unlitGroups;
    return {
      key: JSON.stringify([style.shader && style.variant, state]),
      descriptor: { ...state, shader: custom ?? this.#root, groups },
    };
  }

  #make(kind: Kind, { key, descriptor }: Described): Pipeline {
    if (!this.#made.has(key)) this.#made.set(key, this.#device.createPipeline(descriptor));
    kind.needs.add(key);
    return this.#made.get(key)!;
  }
}

interface Described {
  readonly key: string;
  readonly descriptor: PipelineDescriptor;
}

type State = Omit<PipelineDescriptor, 'shader'>;

function lit(
  { layout, style }: Kind,
  purpose: number,
  { constants, format, sampleCount, debug }: Lighting,
): State {
  const isSolid = purpose === SOLID;
  const counts = debug === 'overdraw';
  return {
    label: isSolid ? 'solid meshes' : 'blended meshes',
    fragmentEntry: 'light',
    constants: {
      ...constants,
      ...style.constants,
      // What has no normal can't be lit, so it shows its colour, as glTF asks.
      ...(!(layout.attributes & NORMAL_BIT) && { UNLIT: true }),
      ...(USES_EFFECTS && { SOLID: isSolid }),
      DEBUG: DEBUG_VIEWS.indexOf(debug),
    },
    colorFormats: [format],
    depthFormat: DEPTH_FORMAT,
    sampleCount,
    blend: counts ? ADD : isSolid ? undefined : OVER,
    // A fading mesh still writes depth, or its far side would pop through the moment that it began to fade.
    depth: counts
      ? undefined
      : { compare: 'greater-equal', write: !hasAlpha(style) && !(USES_FINISHES && style.constants.PANE) },
    // A blended mesh's back faces are a draw of their own, from its reversed indices.
    cull: style.doubleSided && isSolid ? 'none' : 'back',
  };
}

function surveyed(kind: Kind, lighting: Lighting, { constants, ...prepass }: Partial<State>): State {
  return {
    ...lit(kind, SOLID, { ...lighting, constants: constants as Constants, debug: 'none' }),
    ...prepass,
  };
}

function unlit({ style }: Kind, purpose: number): State {
  const cuts = style.alphaMode !== 'opaque';
  const isShadow = purpose === SHADOW;
  const picks = purpose === PICK;
  return {
    label: isShadow ? 'mesh shadows' : picks ? 'mesh ids' : 'mesh depths',
    fragmentEntry: cuts || picks || (USES_FINISHES && transmits(style)) ? 'identify' : null,
    constants: {
      ...(isShapedByStyle(style) && style.constants),
      MASKED: cuts,
      IDENTIFIES: true,
      ...(USES_FINISHES && { CASTS: isShadow }),
      // Glass can be picked, though it is too faint to cast a shadow.
      ALPHA_GAIN: picks && hasAlpha(style) ? 64 : 1,
    },
    colorFormats: picks ? [PICK_FORMAT] : [],
    depthFormat: isShadow ? SHADOW_FORMAT : DEPTH_FORMAT,
    depth: isShadow ? SHADOW_DEPTH : { compare: 'greater-equal', write: true },
    // A roof with one side keeps off the sun, whichever way it faces.
    cull: isShadow || style.doubleSided ? 'none' : 'back',
  };
}
