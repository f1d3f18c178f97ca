import type { RenderPass } from '../gpu/index.ts';
import type { GraphPass, Target } from '../graph/index.ts';
import { BLENDED, DEPTH_FORMAT, PREPASS, SOLID, type DrawList, type ScenePlan } from '../meshes/index.ts';
import type { Prepass } from './effect.ts';
import { isTarget, type Bound, type LitGroups } from './lit-group.ts';

/** In the order of `Survey` in survey.wesl. */
export const PREPASS_FORMATS = ['rgba8unorm', 'rgba8unorm', 'rgba8unorm-srgb'] as const;

/** The passes that draw one viewpoint's meshes, with room between them for effects. */
export class ScenePasses {
  readonly #plan: ScenePlan;
  readonly #groups: LitGroups;
  readonly #prepassTargets: number;
  /** It is replaced and never changed, so that a pass can hold on to it. */
  #bound: Bound = {};
  #prepass: Prepass | undefined;
  /** The attachment of the last pass that drew into the scene. */
  #last: { target: Target; resolve?: Target } | undefined;
  /** Whether that pass reads the resolved scene, and so can't resolve into it. */
  #lastReadsColor = false;
  /** What `light` binds while a pass of `drawOver` draws. */
  #boundOver: Bound | undefined;
  #isSplit = false;
  #omitsMeshes = false;

  constructor(plan: ScenePlan, groups: LitGroups, prepassTargets: number) {
    this.#plan = plan;
    this.#groups = groups;
    this.#prepassTargets = prepassTargets;
  }

  get lists(): readonly DrawList[] {
    return [this.#plan.world, this.#plan.hands];
  }

  readonly bind = (resources: Bound): void => {
    this.#bound = { ...this.#bound, ...resources };
  };

  /** For effects' own passes. Outside `drawOver` it leaves out targets, which such a pass may be what draws. */
  readonly light = (pass: Pick<RenderPass, 'setBindGroup'>): void => {
    pass.setBindGroup(1, this.#plan.lights);
    pass.setBindGroup(2, this.#groupOf(this.#boundOver ?? withoutTargets(this.#bound)));
  };

  readonly prepass = (): Prepass => (this.#prepass ??= this.#addPrepass());

  readonly omitMeshes = (): void => {
    this.#omitsMeshes = true;
  };

  readonly color = (): Target => {
    this.#isSplit = true;
    return this.#resolve();
  };

  readonly drawOver = (name: string, reads: readonly Target[], draw: (pass: RenderPass) => void): void => {
    this.#isSplit = true;
    const bound = this.#bound;
    this.#add(name, [...reads, ...targetsIn(bound)], (pass) => {
      this.#boundOver = bound;
      draw(pass);
      this.#boundOver = undefined;
    });
  };

  /** The solid and the blended meshes share a pass, unless `between` asks for what needs it split. */
  addScene(between: () => void, prime?: (pass: RenderPass, depth: Target) => void): void {
    const { world, hands, reads } = this.#plan;
    const forSolids = this.#bound;
    // What the solid meshes of the world read there is wrong for anything else.
    const { screen: _screen, ...rest } = forSolids;
    const known = prime && this.#prepass?.depth;
    const firstReads = [...reads, ...targetsIn(forSolids), ...(known ? [known] : [])];
    this.#add('meshes', firstReads, (pass) => {
      if (known && !this.#omitsMeshes) prime(pass, known);
      this.#paint(pass, world, SOLID, forSolids);
      if (!this.#isSplit) this.#paint(pass, world, BLENDED, rest);
    });
    this.#bound = rest;
    between();
    const forBlended = this.#bound;
    const laterReads = [...reads, ...targetsIn(forBlended)];
    if (forBlended !== rest) this.#isSplit = true;
    if (this.#isSplit)
      this.#add('blended meshes', laterReads, (pass) => this.#paint(pass, world, BLENDED, forBlended));
    if (hands.steps > 0) {
      const draw = (pass: RenderPass): void => {
        this.#paint(pass, hands, SOLID, rest);
        this.#paint(pass, hands, BLENDED, forBlended);
      };
      this.#add('first person', laterReads, draw, 0);
    }
    this.#resolve();
  }

  #add(name: string, reads: readonly Target[], draw: GraphPass['draw'], clear?: number): void {
    const { graph, samples, depths } = this.#plan;
    this.#last = { target: samples };
    this.#lastReadsColor = reads.includes(this.#plan.color);
    graph.addPass({ name, reads, colors: [this.#last], depth: { target: depths, clear }, draw });
  }

  #resolve(): Target {
    const { samples, color } = this.#plan;
    if (this.#lastReadsColor) this.#add('resolve', [], () => {});
    if (samples !== color) this.#last!.resolve = color;
    return color;
  }

  #paint(pass: RenderPass, list: DrawList, purpose: number, bound: Bound): void {
    const isOmitted = this.#omitsMeshes && list === this.#plan.world && purpose !== PREPASS;
    this.#plan.paint(pass, list, purpose, this.#groupOf(bound), isOmitted);
  }

  #groupOf(bound: Bound) {
    return this.#groups.of({ ...this.#plan.resources, ...bound });
  }

  #addPrepass(): Prepass {
    const { graph, width, height, world, reads } = this.#plan;
    const depth = graph.create({ label: 'prepass depth', format: DEPTH_FORMAT, width, height });
    const [normals, screen, reflectance] = ['normals', 'screen', 'reflectance'].map((label, nth) =>
      graph.create({ label, format: PREPASS_FORMATS[nth]!, width, height }),
    ) as [Target, Target, Target];
    const colors = [
      { target: normals },
      { target: screen, clear: [1, 1, 1, 1] as const },
      { target: reflectance },
    ];
    graph.addPass({
      name: 'prepass',
      reads: [...reads],
      colors: colors.slice(0, this.#prepassTargets),
      depth: { target: depth },
      // By now every effect has bound what it has, so decals are in it whichever asked first.
      draw: (pass) => this.#paint(pass, world, PREPASS, withoutTargets(this.#bound)),
    });
    const noteDrawn = (): void => void (this.#last ?? this.bind({ screen }));
    return {
      depth,
      normals,
      reflectance,
      // Meshes are spared the reads unless an effect has asked for it.
      get screen() {
        noteDrawn();
        return screen;
      },
    };
  }
}

function targetsIn(bound: Bound): Target[] {
  return Object.values(bound).filter(isTarget);
}

function withoutTargets(bound: Bound): Bound {
  return Object.fromEntries(Object.entries(bound).filter(([, resource]) => !isTarget(resource)));
}
