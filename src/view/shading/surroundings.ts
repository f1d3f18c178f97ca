import { DEVELOPMENT } from '#mode';
import type { AssetHandle } from '../../core/assets/index.ts';
import type { CookedEnvironment } from '../../core/formats/index.ts';
import type { Log } from '../../core/log/index.ts';
import type { Viewpoint } from '../cameras/index.ts';
import {
  origins,
  writeIfChanged,
  type BindGroup,
  type BindingResource,
  type ColorFormat,
  type DepthFormat,
  type Device,
  type GpuBuffer,
  type GroupLayout,
  type Pipeline,
  type RenderPass,
  type Sampler,
  type Texture,
} from '../gpu/index.ts';
import type { Sun } from '../lights/index.ts';
import { SceneryReader, type EnvironmentAssets, type Scenery, type Worlds } from './scenery.ts';
import type { ShadingShaders } from './shaders.ts';
import { packUniforms, UNIFORM_FLOATS } from './uniforms.ts';

/** Those of the pass in which the background is drawn. */
export interface SceneFormats {
  readonly color: ColorFormat;
  readonly depth: DepthFormat;
  readonly sampleCount: 1 | 4;
}

type Constants = Readonly<Record<'SUN' | 'FOG', boolean>>;

/** Overrides with which any scene draws right. */
export const GENERAL_SURROUNDINGS: Constants = { SUN: true, FOG: true };
const BARE: Constants = { SUN: false, FOG: false };

/** The light from all round the meshes, the fog in front of them, and the background. */
export class Surroundings {
  /** The overrides of shade.wesl that the scene needs. They only grow, and are the same object until they do. */
  constants: Constants = BARE;
  /** What its groups bind. */
  resources: Readonly<Record<string, BindingResource>> = {};
  readonly #device: Device;
  readonly #layout: GroupLayout;
  readonly #shaders: ShadingShaders;
  readonly #reader: SceneryReader;
  readonly #values = new Float32Array(UNIFORM_FLOATS);
  readonly #uniforms: GpuBuffer;
  readonly #sampler: Sampler;
  readonly #cubes = new Map<CookedEnvironment, Texture>();
  /** For each set of formats: without a sun and stars, and with them. */
  readonly #pipelines = new Map<string, readonly Pipeline[]>();
  /** For meshes, and for the background. */
  #groups: readonly BindGroup[] = [];
  #scenery: Scenery | undefined;
  /** What the uniforms hold. */
  #packed: readonly [Scenery?, Viewpoint?] = [];
  #hasBackground = false;

  constructor(
    device: Device,
    layout: GroupLayout,
    shaders: ShadingShaders,
    assets: EnvironmentAssets,
    log: Log,
  ) {
    this.#device = device;
    this.#layout = layout;
    this.#shaders = shaders;
    this.#reader = new SceneryReader(assets, log);
    this.#uniforms = device.createBuffer({ label: 'surroundings', usage: 'uniform', data: this.#values });
    this.#sampler = device.createSampler({
      magFilter: 'linear',
      minFilter: 'linear',
      mipmapFilter: 'linear',
    });
  }

  /** Whether a scene with no directional light should be given one. Lamps don't count: adding one never darkens. */
  wantsSun(worlds: Worlds): boolean {
    return this.#reader.wantsSun(worlds);
  }

  /** Once a frame, while no pass is open. */
  update(worlds: Worlds, sun: Sun | undefined): void {
    const before = this.#scenery;
    const { light, backdrop, fog } = (this.#scenery = this.#reader.read(worlds, sun));
    const { SUN, FOG } = this.constants;
    if ((sun && !SUN) || (fog && !FOG)) this.constants = { SUN: SUN || !!sun, FOG: FOG || !!fog };
    if (light.cube !== before?.light.cube || backdrop.cube !== before.backdrop.cube)
      this.#bind(light.cube, backdrop.cube);
  }

  /** For each viewpoint, while no pass is open. */
  prepare(viewpoint: Viewpoint): { group: BindGroup } {
    if (!this.#scenery) this.update([], undefined);
    const scenery = this.#scenery!;
    if (this.#packed[0] !== scenery || this.#packed[1] !== viewpoint) {
      this.#hasBackground = packUniforms(this.#values, scenery, viewpoint, this.#packed[0] === scenery);
      this.#packed = [scenery, viewpoint];
      writeIfChanged(this.#device, this.#uniforms, this.#values);
    }
    return { group: this.#groups[0]! };
  }

  /** That of the viewpoint last prepared, wherever depth is still 0. It replaces the pass's pipeline and group 0. */
  drawBackground(pass: RenderPass, formats: SceneFormats): void {
    if (!this.#hasBackground) return;
    pass.setPipeline(this.#pipelinesFor(formats)[this.#scenery!.backdrop.heavens ? 1 : 0]!);
    pass.setBindGroup(0, this.#groups[1]!);
    pass.draw(3);
  }

  /** Lets `constants` shrink to what the next `update` finds. */
  refit(): void {
    this.constants = BARE;
  }

  warm(formats: SceneFormats): void {
    this.#pipelinesFor(formats);
  }

  noteAsset(handle: AssetHandle): void {
    this.#reader.noteAsset(handle);
  }

  destroy(): void {
    const pipelines = [...this.#pipelines.values()].flat();
    this.#reader.stop();
    for (const object of [
      ...this.#groups,
      ...pipelines,
      ...this.#cubes.values(),
      this.#uniforms,
      this.#sampler,
    ])
      object.destroy();
  }

  #bind(light: CookedEnvironment, backdrop: CookedEnvironment): void {
    for (const group of this.#groups) group.destroy();
    for (const [cube, texture] of this.#cubes) {
      if (cube === light || cube === backdrop) continue;
      texture.destroy();
      this.#cubes.delete(cube);
    }
    const resources = (this.resources = {
      surroundings: this.#uniforms,
      lightCube: this.#textureOf(light),
      backdropCube: this.#textureOf(backdrop),
      cubeSampler: this.#sampler,
    });
    this.#groups = [this.#layout, this.#shaders.background.groups[0]!].map((layout) =>
      this.#device.createBindGroup({ label: 'surroundings', layout, resources }),
    );
  }

  #textureOf(cube: CookedEnvironment): Texture {
    const known = this.#cubes.get(cube);
    if (known) return known;
    const texture = this.#device.createTexture({
      label: 'surroundings',
      format: 'rgba16float',
      dimension: 'cube',
      width: cube.side,
      height: cube.side,
      mipLevels: cube.levels.length,
    });
    cube.levels.forEach((level, mipLevel) => {
      const face = level.length / 6;
      for (let layer = 0; layer < 6; layer++)
        this.#device.writeTexture(texture, level.subarray(layer * face, (layer + 1) * face), {
          layer,
          mipLevel,
        });
    });
    this.#cubes.set(cube, texture);
    if (DEVELOPMENT) origins.set(texture, cube);
    return texture;
  }

  #pipelinesFor({ color, depth, sampleCount }: SceneFormats): readonly Pipeline[] {
    const key = color + depth + sampleCount;
    const pipelines =
      this.#pipelines.get(key) ??
      [false, true].map((HEAVENS) =>
        this.#device.createPipeline({
          label: 'background',
          shader: this.#shaders.background,
          constants: { HEAVENS },
          colorFormats: [color],
          depthFormat: depth,
          sampleCount,
          depth: { compare: 'greater-equal', write: false },
        }),
      );
    this.#pipelines.set(key, pipelines);
    return pipelines;
  }
}
