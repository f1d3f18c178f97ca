import { USES_LAMPS } from '#mode';
import type { Log } from '../../core/log/index.ts';
import type { Viewpoint } from '../cameras/index.ts';
import type { BindGroup, Device, GroupLayout, Pipeline } from '../gpu/index.ts';
import type { FrameGraph, Target } from '../graph/index.ts';
import { LightBindings } from './bindings.ts';
import { byImportance, Clusters } from './clusters.ts';
import type { Light, Sun } from './light.ts';
import { DEFAULT_SHADOWS, mapSizeFor, stepUp, usableShadows, type ShadowSettings } from './settings.ts';
import type { LightShaders } from './shaders.ts';
import { SHADOW_FORMAT, type Casters, type ShadowMap } from './shadow-map.ts';
import { Sources } from './sources.ts';
import { ViewShadows } from './view-shadows.ts';
import { ViewVolume } from './volumes.ts';
import type { LitWorld } from './world-lights.ts';

/** The overrides of lights.wesl. */
type LightConstants = {
  readonly LAMPS: boolean;
  readonly SUN_SHADOWS: boolean;
  readonly CASCADED: boolean;
  readonly LAMP_SHADOWS: boolean;
};

/** With these, any scene draws right. */
export const GENERAL_LIGHTS: LightConstants = {
  LAMPS: true,
  SUN_SHADOWS: true,
  CASCADED: true,
  LAMP_SHADOWS: true,
};
const SUN_ALONE: LightConstants = { LAMPS: false, SUN_SHADOWS: false, CASCADED: false, LAMP_SHADOWS: false };

/** Summed over the viewpoints prepared since the last `collect`. */
export interface LightStats {
  /** Point and spot lights in sight. */
  lamps: number;
  shadowMapsDrawn: number;
  shadowMapsKept: number;
  shadowBytes: number;
}

/** How long a camera that has stopped drawing keeps its textures. */
const IDLE_FRAMES = 3;
const LEAST_ATLAS = 1024;

/** Finds the lights of some worlds, and gives each viewpoint their clusters and shadows. */
export class Lights {
  readonly stats: LightStats = { lamps: 0, shadowMapsDrawn: 0, shadowMapsKept: 0, shadowBytes: 0 };
  readonly #device: Device;
  readonly #log: Log;
  readonly #sources: Sources;
  readonly #clusters: Clusters;
  readonly #bindings: LightBindings;
  readonly #wipe: Pipeline | undefined;
  readonly #volume = new ViewVolume();
  readonly #views = new Set<ViewShadows>();
  #constants = SUN_ALONE;
  #settings = DEFAULT_SHADOWS;
  #frame = 0;

  constructor(device: Device, layout: GroupLayout, shaders: LightShaders, log: Log) {
    this.#device = device;
    this.#log = log;
    this.#sources = new Sources(log);
    this.#clusters = new Clusters(log);
    this.#bindings = new LightBindings(device, layout);
    if (!USES_LAMPS) return;
    this.#wipe = device.createPipeline({
      label: 'wipe shadow',
      shader: shaders.wipe,
      fragmentEntry: null,
      colorFormats: [],
      depthFormat: SHADOW_FORMAT,
      depth: { compare: 'always', write: true },
    });
  }

  /** The key light. Its values are good until the next `collect`. */
  get sun(): Sun | undefined {
    return this.#sources.sun;
  }

  /** Enough for every scene collected since `refit`. It is the same object until one needs more. */
  get constants(): LightConstants {
    return this.#constants;
  }

  /** Lets the next `collect` drop from `constants` what only earlier scenes needed. */
  refit(): void {
    this.#constants = SUN_ALONE;
  }

  /** Call it once a frame. With `defaultSun`, a scene that has no directional light gets one. */
  collect(
    worlds: readonly LitWorld[],
    defaultSun: boolean,
    settings: ShadowSettings = DEFAULT_SHADOWS,
  ): void {
    const { stats } = this;
    const sources = this.#sources;
    const { cascades, lamps } = (this.#settings = usableShadows(
      settings,
      this.#device.limits.textureSize,
      this.#log,
    ));
    stats.lamps = stats.shadowMapsDrawn = stats.shadowMapsKept = stats.shadowBytes = 0;
    this.#frame++;
    for (const view of this.#views) if (this.#frame - view.frame > IDLE_FRAMES) this.#drop(view);
    sources.collect(worlds, defaultSun);

    const had = this.#constants;
    const LAMPS = had.LAMPS || sources.lamps.length > 0 || sources.directionals.length > 1;
    const SUN_SHADOWS = had.SUN_SHADOWS || (sources.sunCasts && cascades > 0);
    const CASCADED = had.CASCADED || (SUN_SHADOWS && cascades > 1);
    const LAMP_SHADOWS = had.LAMP_SHADOWS || (sources.lampsCast && lamps > 0);
    if (
      LAMPS !== had.LAMPS ||
      SUN_SHADOWS !== had.SUN_SHADOWS ||
      CASCADED !== had.CASCADED ||
      LAMP_SHADOWS !== had.LAMP_SHADOWS
    )
      this.#constants = { LAMPS, SUN_SHADOWS, CASCADED, LAMP_SHADOWS };
  }

  /** Uploads, and declares the shadow passes that are due. Run the graph before preparing another viewpoint. */
  prepare(graph: FrameGraph, viewpoint: Viewpoint, casters: Casters): { group: BindGroup; reads: Target[] } {
    const { stats } = this;
    const { sun, fills, lamps } = this.#sources;
    const clusters = this.#clusters;
    const volume = this.#volume.set(viewpoint);
    const view = this.#viewFor(viewpoint);
    clusters.cull(lamps, volume);
    const needed = this.#planShadows(view, viewpoint, casters);
    clusters.bin(fills, volume);

    const stale = needed.filter((map) => !map.isCurrent);
    if (stale.length > 0)
      casters.gather(stale, viewpoint.layers).forEach((batch, nth) => (stale[nth]!.batch = batch));
    const [sunMaps, lampMaps] = [view.sun, view.lamps].map(
      (maps) => maps?.store.texture && graph.adopt(maps.store.texture),
    );
    if (sunMaps) view.sun.declare(graph, sunMaps);
    if (lampMaps) view.lamps!.declare(graph, lampMaps, this.#wipe!);

    stats.lamps += clusters.lamps.length;
    stats.shadowMapsDrawn += stale.length;
    stats.shadowMapsKept += needed.length - stale.length;
    stats.shadowBytes += view.sun.store.bytes + (view.lamps?.store.bytes ?? 0);
    const group = this.#bindings.write(sun, volume, clusters, view);
    return { group, reads: [sunMaps, lampMaps].filter((target) => target !== undefined) };
  }

  destroy(): void {
    for (const view of this.#views) this.#drop(view);
    this.#sources.stop();
    this.#bindings.destroy();
    this.#wipe?.destroy();
  }

  #planShadows(view: ViewShadows, viewpoint: Viewpoint, casters: Casters): ShadowMap[] {
    const { sun, lampsCast } = this.#sources;
    const { textureSize } = this.#device.limits;
    const settings = {
      ...this.#settings,
      size: this.#settings.size || mapSizeFor(viewpoint.area, textureSize),
    };
    const forSun = sun?.castsShadows && settings.cascades > 0;
    const forLamps = lampsCast && settings.lamps > 0;
    const canFall = (forSun || forLamps) && casters.bounds() && casters.receiverBounds();
    const needed: ShadowMap[] = [];
    if (forSun && canFall) view.sun.plan(sun, this.#volume, casters, settings, needed);
    else view.sun.release();
    if (USES_LAMPS && forLamps && canFall) {
      const atlas = Math.min(
        Math.max(2 * stepUp(settings.size, 2), LEAST_ATLAS),
        2 ** Math.floor(Math.log2(textureSize)),
      );
      view.lamps!.plan(this.#shadowedLamps(settings.lamps), this.#volume, casters, atlas, needed);
    } else view.lamps?.release();
    return needed;
  }

  #shadowedLamps(most: number): Light[] {
    const lamps = this.#clusters.lamps.filter((lamp) => lamp.castsShadows);
    if (lamps.length > most && most === DEFAULT_SHADOWS.lamps) {
      this.#log.warnOnce(
        `Only ${most} of the lamps in sight cast shadows. Turn castShadows off for the others.`,
        {
          code: 'lights-shadow-limit',
          count: lamps.length,
        },
      );
    }
    return lamps.toSorted(byImportance).slice(0, most);
  }

  #viewFor(viewpoint: Viewpoint): ViewShadows {
    const views = this.#views;
    const view =
      [...views].find((old) => old.frame < this.#frame && old.isFor(viewpoint)) ??
      new ViewShadows(this.#device, viewpoint);
    views.add(view);
    view.use(this.#frame, viewpoint.layers);
    return view;
  }

  #drop(view: ViewShadows): void {
    view.destroy();
    this.#views.delete(view);
  }
}
