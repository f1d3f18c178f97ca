import { DEVELOPMENT } from '#mode';
import { assetHandle, type AssetHandle } from '../../core/assets/index.ts';
import { describeEntity, type Reading } from '../../core/ecs/index.ts';
import { messageOf } from '../../core/errors/index.ts';
import {
  decodeBakedLight,
  type BakedBox,
  type BakedLight,
  type BakedReflection,
  type BakedVolume,
} from '../../core/formats/index.ts';
import { Mat4, Quat, Vec3 } from '../../core/math/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import { IrradianceVolume, ReflectionProbe } from '../../sim/appearance/index.ts';
import { Authored } from '../../sim/scene/index.ts';
import type { EffectTools } from '../effects/index.ts';
import type { MeshStage } from '../meshes/index.ts';
import { Atlas } from './atlas.ts';

/** A baked box, where its entity is now. */
export interface Zone<Box extends BakedBox = BakedBox> {
  readonly box: Box;
  /** The box's, in the world. */
  readonly middle: Vec3;
  readonly rotation: Quat;
  fade: number;
  intensity: number;
  projects: boolean;
  /** For whoever sorts them. */
  distance: number;
}

type Fields = Reading<typeof IrradianceVolume> | Reading<typeof ReflectionProbe>;

const matrix = /* @__PURE__ */ Mat4.create();
const spare = /* @__PURE__ */ Vec3.create();

/** Finds the worlds' volumes and probes in their scenes' bakes, and keeps those bakes on the GPU. */
export class Zones {
  readonly volumes: Zone<BakedVolume>[] = [];
  readonly reflections: Zone<BakedReflection>[] = [];
  atlas: Atlas | undefined;
  readonly #tools: EffectTools;
  /** By the name of the scene. */
  readonly #bakes = new Map<string, BakedLight | undefined>();
  /** The scenes of this frame's entities. */
  readonly #scenes = new Set<string>();
  readonly #zones = new WeakMap<BakedBox, Zone>();
  #isAtlasStale = false;

  constructor(tools: EffectTools) {
    this.#tools = tools;
  }

  update(): void {
    this.volumes.length = this.reflections.length = 0;
    this.#scenes.clear();
    for (const stage of this.#tools.stages) {
      stage.world.each([IrradianceVolume], (fields, entity) => this.#add('volumes', stage, entity, fields));
      stage.world.each([ReflectionProbe], (fields, entity) =>
        this.#add('reflections', stage, entity, fields),
      );
    }
    for (const scene of this.#bakes.keys()) if (!this.#scenes.has(scene)) this.#forget(scene);
    if (this.#isAtlasStale) this.#upload();
  }

  noteAsset({ kind, name }: AssetHandle): void {
    if (kind === 'scene' && this.#bakes.has(name)) this.#forget(name);
  }

  destroy(): void {
    this.atlas?.texture.destroy();
    this.atlas = undefined;
  }

  #forget(scene: string): void {
    this.#bakes.delete(scene);
    this.#isAtlasStale = true;
  }

  #add(kind: 'volumes' | 'reflections', { world, places }: MeshStage, entity: Entity, fields: Fields): void {
    const mark = world.find(entity, Authored);
    const boxes: readonly BakedBox[] | undefined = mark && this.#bakeOf(mark.scene)?.[kind];
    const box = boxes?.find(({ id }) => id === mark!.id);
    if (!box) {
      const remedy = mark
        ? 'Run `tickwright bake`.'
        : 'Put it in the file of a scene, and run `tickwright bake`.';
      if (DEVELOPMENT)
        this.#warn('probe-unbaked', `A volume or a probe has no baked light. ${remedy}`, entity);
      return;
    }
    if (!this.#zones.has(box)) {
      const pose = { middle: Vec3.create(), rotation: Quat.create() };
      this.#zones.set(box, { box, ...pose, fade: 0, intensity: 0, projects: false, distance: 0 });
    }
    const zone = this.#zones.get(box)!;
    const { middle, rotation } = zone;
    Mat4.decompose(places.matrixOf(entity, matrix), middle, rotation, spare);
    Vec3.add(middle, Vec3.rotate(Vec3.set(spare, ...box.offset), rotation, spare), middle);
    zone.fade = Math.max(fields.fade, 0);
    zone.intensity = Math.max(fields.intensity, 0);
    zone.projects = 'projects' in fields && fields.projects;
    if (Number.isFinite(Vec3.length(middle) + zone.fade + zone.intensity)) (this[kind] as Zone[]).push(zone);
    else if (DEVELOPMENT)
      this.#warn(
        'probe-invalid',
        'A volume or a probe is left out. Give it finite fields and a finite pose.',
        entity,
      );
  }

  #bakeOf(scene: string): BakedLight | undefined {
    this.#scenes.add(scene);
    if (this.#bakes.has(scene)) return this.#bakes.get(scene);
    const bytes = this.#tools.assets.get(assetHandle('scene', scene));
    this.#bakes.set(scene, undefined);
    this.#isAtlasStale = true;
    try {
      if (bytes instanceof Uint8Array)
        this.#bakes.set(scene, decodeBakedLight(bytes, `The light of "${scene}"`));
    } catch (error) {
      this.#warn('probe-invalid', messageOf(error));
    }
    return this.#bakes.get(scene);
  }

  #upload(): void {
    const bakes = [...this.#bakes.values()].filter((bake) => bake !== undefined);
    const volumes = bakes.flatMap((bake) => bake.volumes);
    const reflections = bakes.flatMap((bake) => bake.reflections);
    this.destroy();
    this.#isAtlasStale = false;
    if (bakes.length === 0) return;
    this.atlas = new Atlas(this.#tools.device, volumes, reflections);
    if (this.atlas.spots.size < volumes.length + reflections.length)
      this.#warn(
        'probe-no-room',
        'Some baked light is left out, since it overfills the largest texture. Load less at once.',
      );
  }

  #warn(code: string, message: string, entity?: Entity): void {
    this.#tools.log.warnOnce(message, { code, entity: entity && describeEntity(entity) });
  }
}
