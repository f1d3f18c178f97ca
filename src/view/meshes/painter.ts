import {
  DEVELOPMENT,
  USES_DETAIL,
  USES_EFFECTS,
  USES_IMAGES,
  USES_MAPS,
  USES_PASSES,
  USES_PICK3,
  USES_QUALITY,
  USES_RESIDENCY,
} from '#mode';
import type { AssetHandle } from '../../core/assets/index.ts';
import { Vec3 } from '../../core/math/index.ts';
import type { Viewpoint } from '../cameras/index.ts';
import type { ColorAttachment, Device, RenderPass, Texture } from '../gpu/index.ts';
import { FrameGraph, type Target } from '../graph/index.ts';
import { Lights, type Casters } from '../lights/index.ts';
import type { Style } from '../materials/index.ts';
import { Post, sceneFormat } from '../post/index.ts';
import { Surroundings, type SceneFormats } from '../shading/index.ts';
import { castersOf } from './casters.ts';
import { DrawLists, type DrawList } from './draw-list.ts';
import { encode } from './encoding.ts';
import { FIRST_PERSON, IN_WORLD } from './items.ts';
import { pick, type MeshHit } from './picking.ts';
import { BLENDED, DEPTH, DEPTH_FORMAT, SOLID } from './pipelines.ts';
import { Roster } from './roster.ts';
import { atScale } from './scale.ts';
import type { ScenePlan } from './scene.ts';
import type { MeshStage } from './stage.ts';
import { noCounts, Stock, STOCKS, type StockOptions } from './stock.ts';
import { Warming } from './warming.ts';

/** In metres. This far from the origin, 32 bits place a mesh to within 0.06 mm. */
const ORIGIN_REACH = 1000;
/** A scene is big once it has this many items, and sweeps have looked at that many that hadn't changed. */
const BIG_ITEMS = 1024;
const BIG_EFFORT = 250_000;

/** Draws viewpoints on one device. It owns every GPU object, so a new one is all that a loss calls for. */
export class Painter {
  readonly stock: Stock;
  readonly graph: FrameGraph;
  readonly lights: Lights;
  readonly #options: StockOptions;
  readonly #surroundings: Surroundings;
  readonly #post: Post;
  readonly #warming: Warming;
  readonly #casters: Casters;
  readonly #rosters: Roster[] = [];
  readonly #cameraLists: DrawLists;
  readonly #shadowLists: DrawLists;
  readonly #pickLists: DrawLists;
  /** Those that have arrived, changed or gone since the last update. */
  readonly #changedAssets = new Set<AssetHandle>();
  /** Those of them that are images, have been used, and have gone. */
  readonly #goneImages = new Set<AssetHandle | undefined>();
  /** All that the lit pipelines now depend on. */
  #lighting: readonly unknown[] = [];
  #formats!: SceneFormats;
  #isLit = false;
  /** That of the bounds when lights last asked what had changed. */
  #shadowedVersion = -1;
  /** What decides the triangles of a mesh in a shadow map. */
  #casterDetail = '';
  #isBig = false;

  constructor(device: Device, options: StockOptions, stages: readonly MeshStage[]) {
    const { shaders, assets, log } = options;
    const { groups } = shaders.mesh;
    const stock = (this.stock = new Stock(device, options, stages));
    if (DEVELOPMENT && options.guests) STOCKS.set(options.guests, stock);
    this.#options = options;
    this.graph = new FrameGraph(device);
    this.lights = new Lights(device, groups[1]!, shaders.lights, log);
    this.#surroundings = new Surroundings(device, groups[2]!, shaders.shading, assets, log);
    this.#post = new Post(device, shaders.post, assets, log);
    this.#warming = new Warming(stock);
    this.#cameraLists = new DrawLists(stock);
    this.#shadowLists = new DrawLists(stock);
    this.#pickLists = new DrawLists(stock);
    this.#casters = castersOf(stock, this.#shadowLists);
  }

  noteAsset(handle: AssetHandle): void {
    this.#changedAssets.add(handle);
  }

  /** Catches up with the assets and the worlds. */
  update(): void {
    const { stock } = this;
    const rosters = this.#rosters;
    while (rosters.length < stock.stages.length)
      rosters.push(new Roster(stock.stages[rosters.length]!, rosters.length, stock));
    const anyGone = this.#changedAssets.size > 0 && this.#followAssets();
    for (const roster of rosters) roster.update();
    if (USES_IMAGES && this.#goneImages.size > 0) this.#dropImages();
    stock.bounds.big?.update();
    if (anyGone) stock.pipelines.sweep();
    if (USES_RESIDENCY) stock.residency!.update();
  }

  warm(handles: Iterable<AssetHandle>): void {
    const { settings } = this.#options;
    this.update();
    this.lights.refit();
    this.#surroundings.refit();
    this.#light();
    this.#warming.warm(handles, settings.passes.length > 0);
    this.#surroundings.warm(this.#formats);
    if (USES_EFFECTS) this.stock.effects?.warm();
    this.#post.warm(
      (USES_EFFECTS && this.stock.effects?.extend(settings)) || settings,
      USES_QUALITY && settings.resolutionScale !== 1,
    );
    this.stock.upload();
  }

  beginFrame(time: number): void {
    this.stock.time = time;
    this.stock.counts = noCounts();
    this.#isLit = false;
  }

  draw(given: Viewpoint, clear?: ColorAttachment['clear']): void {
    const { stock, graph } = this;
    const { area, layers, pictureOf, eye } = given;
    const { settings } = this.#options;
    if (!(area.width > 0 && area.height > 0)) return;
    const viewpoint = USES_QUALITY ? atScale(given, settings.resolutionScale, stock.device) : given;
    if (USES_RESIDENCY) stock.residency!.see(viewpoint);
    if (this.#approach(eye) || !this.#isLit) this.update();
    if (!this.#isLit) this.#light();
    this.#isLit = true;

    const picture =
      USES_MAPS && pictureOf
        ? stock.materials.pictureOf(pictureOf.world, pictureOf.entity, area, this.#formats.color)
        : undefined;
    const world = this.#cameraLists.take().fill(viewpoint, IN_WORLD, layers);
    const hands = this.#cameraLists.take();
    hands.fill({ ...viewpoint, projection: viewpoint.firstPersonProjection }, FIRST_PERSON, layers);
    if (USES_DETAIL || USES_RESIDENCY) this.#followDetail();
    const { group: lights, reads } = this.lights.prepare(graph, viewpoint, this.#casters);
    const { group: surroundings } = this.#surroundings.prepare(viewpoint);
    this.#shadowedVersion = stock.bounds.version;
    stock.upload();
    this.#cameraLists.bind();
    this.#shadowLists.bind();
    stock.counts.viewpoints++;
    stock.counts.meshes += world.total + hands.itemCount;

    const formats = this.#formats;
    const { guests = [], shaders } = this.#options;
    const { sampleCount } = formats;
    const size = { width: viewpoint.area.width, height: viewpoint.area.height };
    const color = graph.create({ label: 'scene', format: formats.color, ...size });
    const samples =
      sampleCount > 1
        ? graph.create({ label: 'scene samples', format: formats.color, sampleCount, ...size })
        : color;
    const depths = graph.create({ label: 'scene depth', format: DEPTH_FORMAT, sampleCount, ...size });
    const isRaw = settings.debug !== 'none';
    const paint = (
      pass: RenderPass,
      list: DrawList,
      purpose: number,
      around = surroundings,
      omitsMeshes?: boolean,
    ): void => {
      pass.setBindGroup(1, lights);
      pass.setBindGroup(2, around);
      if (!(USES_EFFECTS && omitsMeshes)) encode(pass, stock, list, purpose, picture);
      if (list !== world || isRaw) return;
      if (purpose === SOLID) this.#surroundings.drawBackground(pass, formats);
      if (purpose === BLENDED) for (const guest of guests) stock.counts.draws += guest.draw(pass, around);
    };

    let worldDepth: Target | undefined;
    const effects = USES_EFFECTS ? stock.effects : undefined;
    const plan: ScenePlan | undefined = USES_EFFECTS
      ? {
          ...size,
          graph,
          layouts: { lights: shaders.mesh.groups[1]!, surroundings: shaders.mesh.groups[2]! },
          lights,
          surroundings,
          constants: [this.lights.constants, this.#surroundings.constants],
          reads: [...reads],
          depth: () => (worldDepth ??= this.#addDepthPass([world], color, picture)),
          viewpoint,
          sun: this.lights.sun,
          resources: this.#surroundings.resources,
          world,
          hands,
          color,
          samples,
          depths,
          paint,
        }
      : undefined;
    effects?.begin(plan!);
    for (const guest of guests) guest.prepare(viewpoint, formats, plan!);
    const addPass = (name: string, list: DrawList, isLast: boolean): void =>
      graph.addPass({
        name,
        reads: plan?.reads ?? reads,
        colors: [{ target: samples, resolve: isLast && samples !== color ? color : undefined }],
        // First-person meshes start from a clear depth, so nothing in the world can hide them.
        depth: { target: depths, clear: 0 },
        draw: (pass) => {
          paint(pass, list, SOLID);
          paint(pass, list, BLENDED);
        },
      });
    if (effects) effects.addScene();
    else {
      addPass('meshes', world, hands.steps === 0);
      if (hands.steps > 0) addPass('first person', hands, true);
    }

    let plainDepth = sampleCount === 1 && hands.steps === 0 ? depths : undefined;
    const depthAgain = (): Target =>
      plan && hands.steps === 0 ? plan.depth() : this.#addDepthPass([world, hands], color, picture);
    const scene = {
      color,
      depth: () => (plainDepth ??= USES_PASSES || USES_EFFECTS ? depthAgain() : depths),
      viewpoint,
      time: stock.time,
    };
    if (effects) scene.color = effects.finish(scene);
    this.#post.finish(
      graph,
      scene,
      graph.adopt(picture ?? stock.device.canvasTexture(), clear),
      area,
      effects?.extend(settings) ?? settings,
      isRaw,
    );
    graph.run();
  }

  endFrame(): void {
    const { stock } = this;
    if (this.#isLit && this.#shadowedVersion === stock.bounds.version) stock.bounds.forgetChanges();
    // Without this, a view that has lost its camera would keep all that it last drew.
    if (!this.#isLit) {
      this.update();
      stock.upload();
    }
    for (const lists of [this.#cameraLists, this.#shadowLists, this.#pickLists])
      lists.endFrame(stock.bounds.big?.idleFrames);
    stock.bounds.big?.endFrame();
    if (!this.#isBig && stock.items.end > BIG_ITEMS && stock.bounds.effort > BIG_EFFORT) {
      this.#isBig = true;
      // The picture is the same without it, so no frame waits, and a failed fetch costs only time.
      void import('./big/big-scene.ts').then(
        ({ adopt }) => adopt(stock),
        () => {},
      );
    }
    stock.endFrame();
    this.#post.endFrame();
    this.graph.endFrame();
  }

  pick(viewpoint: Viewpoint, x: number, y: number): Promise<MeshHit | undefined> {
    if (!USES_PICK3) return Promise.resolve(undefined);
    if (this.#approach(viewpoint.eye) || this.#rosters.length === 0) this.update();
    return pick(this.stock, this.#pickLists, viewpoint, x, y);
  }

  destroy(): void {
    for (const { staleness } of this.#rosters) staleness.stop();
    for (const lists of [this.#cameraLists, this.#shadowLists, this.#pickLists]) lists.destroy();
    this.stock.bounds.big?.destroy();
    for (const owned of [this.stock, this.lights, this.#surroundings, this.#post, this.graph])
      owned.destroy();
  }

  /** Brings the origin near an eye. Returns whether it had to move. */
  #approach(eye: Readonly<Vec3>): boolean {
    const { bounds } = this.stock;
    const distance = Vec3.distance(eye, bounds.origin);
    const isFar = distance > ORIGIN_REACH && distance < Infinity;
    if (isFar) bounds.moveOrigin(eye);
    return isFar;
  }

  #followDetail(): void {
    const { pool, settings, bounds } = this.stock;
    const detail = `${pool.version} ${settings.levelError} ${settings.leastPixels}`;
    if (detail !== this.#casterDetail) bounds.hasAllChanged = true;
    this.#casterDetail = detail;
  }

  #light(): void {
    const { lights, stock } = this;
    const surroundings = this.#surroundings;
    const { shadows, msaa, debug } = this.#options.settings;
    lights.collect(stock.stages, surroundings.wantsSun(stock.stages), shadows);
    surroundings.update(stock.stages, lights.sun);
    const lighting = [lights.constants, surroundings.constants, msaa, debug];
    if (lighting.some((part, i) => part !== this.#lighting[i])) this.#relight(lighting);
    if (USES_EFFECTS) stock.effects?.update(stock, this.#formats);
  }

  #relight(lighting: readonly unknown[]): void {
    const { lights, stock } = this;
    const { msaa, debug } = this.#options.settings;
    const format = sceneFormat(stock.device);
    const sampleCount = msaa ? 4 : 1;
    this.#lighting = lighting;
    this.#formats = { color: format, depth: DEPTH_FORMAT, sampleCount };
    stock.pipelines.setLighting({
      constants: { ...lights.constants, ...this.#surroundings.constants },
      format,
      sampleCount,
      debug,
    });
  }

  /** Returns whether any of them has left something unused. */
  #followAssets(): boolean {
    const { sources, materials } = this.stock;
    let restyles = false;
    let anyGone = false;
    for (const handle of this.#changedAssets) {
      const wasUsed = materials.noteAsset(handle);
      if (USES_IMAGES && wasUsed && handle.kind === 'image' && !this.#options.assets.get(handle))
        this.#goneImages.add(handle);
      else restyles ||= wasUsed;
      anyGone ||= !this.#options.assets.get(handle) || (wasUsed && handle.kind === 'material');
      this.#surroundings.noteAsset(handle);
      this.#post.noteAsset(handle);
      if (USES_EFFECTS) this.stock.effects?.noteAsset(handle);
      this.#warming.forget(handle);
      if (sources.forget(handle)) for (const { staleness } of this.#rosters) staleness.noteModel(handle);
    }
    this.#changedAssets.clear();
    if (restyles) {
      this.#warming.refresh();
      for (const { staleness } of this.#rosters) staleness.restyleAll();
    }
    return anyGone;
  }

  /** An image usually goes with the last mesh that showed it, and then no other need be looked at. */
  #dropImages(): void {
    if (!USES_IMAGES) return;
    const isStale = (user?: { readonly style: Style }): boolean =>
      !!user?.style.maps.some((map) => this.#goneImages.has(map?.asset));
    this.#warming.refresh(isStale);
    if (this.stock.batches.byId.some(isStale))
      for (const roster of this.#rosters) {
        roster.staleness.restyleAll();
        roster.update();
      }
    this.#goneImages.clear();
  }

  /** Samples of depth can't be resolved, so whatever wants it has the solid meshes drawn again. */
  #addDepthPass(lists: readonly DrawList[], { width, height }: Target, picture?: Texture): Target {
    const target = this.graph.create({ label: 'depth', format: DEPTH_FORMAT, width, height });
    this.graph.addPass({
      name: 'depth',
      depth: { target, clear: 0 },
      draw: (pass) => {
        for (const list of lists) encode(pass, this.stock, list, DEPTH, picture);
      },
    });
    return target;
  }
}
