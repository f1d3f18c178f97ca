import type { TrackedWorld } from '../../core/ecs/index.ts';
import { fail } from '../../core/errors/index.ts';
import { Vec3, type Vec2 } from '../../core/math/index.ts';
import { MapReader, RayCaster, SEEN, type RayScene } from '../../core/rays/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import type { Ray3 } from '../../core/spatial/index.ts';
import { serviceOf, type Feature, type Frame } from '../features/index.ts';
import { RaySceneReader, type MeshOwner } from './reader.ts';

/** Where a ray meets a mesh. */
export interface MeshRayHit {
  /** The mesh's own, which in a model is a node below the root. */
  readonly entity: Entity;
  readonly world: 'game' | 'view';
  readonly distance: number;
  readonly point: Vec3;
  /** The triangle's, on the side that the ray came from. */
  readonly normal: Vec3;
  /** Whether that side is its back. */
  readonly isBack: boolean;
  /** Which of its primitive's triangles it is. */
  readonly triangle: number;
  /** From the first set, before any tiling. */
  readonly uv: Vec2;
}

/** Which meshes a ray meets. */
export interface MeshRayOptions {
  /** Those on one of these layers. Default all. */
  readonly layers?: number;
  /** Those for which it gives true. */
  readonly where?: (entity: Entity, world: 'game' | 'view') => boolean;
}

/** The meshes as they were when {@link meshRays} was called. */
export interface MeshRays {
  /** The first hit, on either side of a triangle, within `distance` metres. */
  cast(
    ray: Readonly<Ray3>,
    options?: MeshRayOptions & { readonly distance?: number },
  ): MeshRayHit | undefined;
  /** Whether any mesh lies between two points. It is quicker than `cast`. */
  blocked(from: Readonly<Vec3>, to: Readonly<Vec3>, options?: MeshRayOptions): boolean;
}

/** So that a point on a surface isn't hidden by that surface. */
const END_GAP = 1e-4;

/** What {@link meshRays} needs. The cooker adds it to a game that names that. */
export const raysFeature: Feature<{ now(): MeshRays }> = {
  name: 'raysFeature',
  attach({ assets, log, solids }) {
    const reader = new RaySceneReader({ assets, log, isLit: false });
    let last: Query | undefined;
    return {
      now() {
        const { stages } = solids ?? fail('rays-flat', 'meshRays was called in a 2D view.', 'Use view3.');
        const scene = reader.read(stages);
        if (last?.scene !== scene || last.owners !== reader.owners)
          last = new Query(scene, reader.owners, stages[0].world);
        return last;
      },
      noteAsset: (handle) => reader.noteAsset(handle),
      dispose: () => reader.stop(),
    };
  },
};

/** Casts rays on the CPU at the meshes of both worlds, as this frame draws them. Call it once for many rays. */
export function meshRays(frame: Pick<Frame, 'host'>): MeshRays {
  return serviceOf(frame, raysFeature).now();
}

class Query implements MeshRays {
  readonly scene: RayScene;
  readonly owners: readonly MeshOwner[];
  readonly #game: TrackedWorld;
  readonly #caster: RayCaster;
  readonly #maps: MapReader;

  constructor(scene: RayScene, owners: readonly MeshOwner[], game: TrackedWorld) {
    this.scene = scene;
    this.owners = owners;
    this.#game = game;
    this.#caster = new RayCaster(scene);
    this.#maps = new MapReader(scene);
  }

  cast(
    { origin, direction }: Readonly<Ray3>,
    options: Parameters<MeshRays['cast']>[1] = {},
  ): MeshRayHit | undefined {
    const { distance: far = Infinity } = options;
    const length = Vec3.length(direction);
    if (!Number.isFinite(Vec3.length(origin) + length + 1 / length) || !(far >= 0)) refuse();
    const { x, y, z } = Vec3.scale(direction, 1 / length);
    const caster = this.#aimed(options);
    if (!caster.nearest(origin.x, origin.y, origin.z, x, y, z, far)) return undefined;
    const { instance, triangle, distance, isBack } = caster;
    const normal = caster.faceNormal(Vec3.create());
    this.#maps.moveTo(triangle, caster.u, caster.v);
    return {
      entity: this.owners[instance]!.entity,
      world: this.#worldOf(instance),
      distance,
      point: caster.point(Vec3.create()),
      normal: isBack ? Vec3.negate(normal, normal) : normal,
      isBack,
      triangle: this.scene.order[triangle]!,
      uv: { x: this.#maps.vertex[4]!, y: this.#maps.vertex[5]! },
    };
  }

  blocked(from: Readonly<Vec3>, to: Readonly<Vec3>, options: MeshRayOptions = {}): boolean {
    const distance = Vec3.distance(from, to);
    if (!Number.isFinite(distance)) refuse();
    if (distance <= 2 * END_GAP) return false;
    const direction = Vec3.direction(from, to);
    const { x, y, z } = Vec3.addScaled(from, direction, END_GAP);
    return this.#aimed(options).blocked(
      x,
      y,
      z,
      direction.x,
      direction.y,
      direction.z,
      distance - 2 * END_GAP,
      SEEN,
    );
  }

  #aimed({ layers = -1, where }: MeshRayOptions): RayCaster {
    const caster = this.#caster;
    caster.layers = layers;
    caster.filter = where && ((instance) => where(this.owners[instance]!.entity, this.#worldOf(instance)));
    return caster;
  }

  #worldOf(instance: number): 'game' | 'view' {
    return this.owners[instance]!.world === this.#game ? 'game' : 'view';
  }
}

function refuse(): never {
  const problem = 'A ray has a number that is not finite, no direction, or a negative `distance`.';
  return fail('ray-invalid', problem, 'Look for a division by zero.');
}
