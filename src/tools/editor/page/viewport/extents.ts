import { slotOf, type TrackedWorld } from '../../../../core/ecs/index.ts';
import { TickwrightError } from '../../../../core/errors/index.ts';
import { cellCenter, type CookedModel } from '../../../../core/formats/index.ts';
import { Mat2d, Mat4, Vec2, Vec3 } from '../../../../core/math/index.ts';
import type { Entity } from '../../../../core/schema/index.ts';
import { Box3, Rect } from '../../../../core/spatial/index.ts';
import { Geometry, Hud, Mesh, Shape, Skin, Sprite, Text } from '../../../../sim/appearance/index.ts';
import { cellsOf, TileLayer, TileObject } from '../../../../sim/tilemap/index.ts';
import { Transform2, Transform3, worldMatrix3 } from '../../../../sim/transform/index.ts';
import type { Attachment } from '../../../../view/features/index.ts';
import { primitiveOf } from '../../../../view/geometry/index.ts';
import type { LoadedImage } from '../../../../view/render/index.ts';
import type { Placed } from './changes.ts';
import { lift, type DeepSight } from './sight.ts';
import { quadOf } from './sprites.ts';

/** What stands in for an image that is missing. */
const PLACEHOLDER = { x: 0, y: 0, width: 16, height: 16 };

/** What an entity has from its ancestors and itself, in 2D. */
interface Standing {
  readonly matrix: Mat2d;
  readonly hud: Entity | null;
}

const AT_TOP: Standing = { matrix: Mat2d.create(), hud: null };

export function withDescendants(world: TrackedWorld, roots: readonly Entity[]): Set<Entity> {
  const all = new Set(roots);
  for (const entity of all) for (const child of world.childrenOf(entity)) all.add(child);
  return all;
}

/** Where a world's entities are drawn, and how large. 2D is the XY plane. */
export class Extents {
  readonly world: TrackedWorld;
  readonly drawing: Attachment;
  readonly #sight: DeepSight;
  readonly #isFlat: boolean;
  /** Each is worked out once, however many descendants ask. */
  readonly #parents = new Map<Entity | null, Standing>([[null, AT_TOP]]);
  /** By parent: the matrix that its children share. Making one costs more than all else in `placedOf`. */
  readonly #frames = new Map<Entity | null, Mat4>();

  constructor(world: TrackedWorld, drawing: Attachment, sight: DeepSight) {
    this.world = world;
    this.drawing = drawing;
    this.#sight = sight;
    this.#isFlat = sight.dimensions === '2d';
    drawing.solids!.stages[0].sync();
  }

  /** The active entities that have a place in these dimensions. */
  all(): Set<Entity> {
    const kinds = this.#isFlat ? [Transform2, Sprite, Shape, TileLayer] : [Transform3, Mesh];
    return new Set(kinds.flatMap((kind) => this.world.all([kind])));
  }

  hasPlace(entity: Entity): boolean {
    return this.world.has(entity, this.#isFlat ? Transform2 : Transform3) || this.boxOf(entity) !== undefined;
  }

  /** From the entity's coordinates to the world's. In 3D that is after its model's clip has posed it. It may be written in `spare`. */
  matrixOf(entity: Entity, spare?: Mat4): Mat4 {
    return this.#isFlat
      ? this.#flatMatrix(entity, entity, spare)
      : this.drawing.solids!.stages[0].places.matrixOf(entity);
  }

  placedOf(entity: Entity): Placed {
    const { world } = this;
    const above = world.parentOf(entity);
    if (this.#isFlat) {
      const { x, y, rotation = 0, scaleX = 1, scaleY = 1 } = world.find(entity, Transform2) ?? {};
      const pose = { position: Vec3.create(x, y), rotation, scale: Vec3.create(scaleX, scaleY, 1) };
      if (world.has(entity, Hud)) return { pose, parent: this.#flatMatrix(above, entity) };
      if (!this.#frames.has(above)) this.#frames.set(above, this.#flatMatrix(above, entity));
      return { pose, parent: this.#frames.get(above)! };
    }
    const at = world.find(entity, Transform3);
    const { x = 0, y = 0, z = 0, w = 1 } = at?.rotation ?? {};
    const scale = at ? Vec3.copy(at.scale) : Vec3.create(1, 1, 1);
    const pose = { position: Vec3.create(at?.x, at?.y, at?.z), rotation: { x, y, z, w }, scale };
    if (!this.#frames.has(above))
      this.#frames.set(above, above === null ? Mat4.create() : worldMatrix3(world, above));
    return { pose, parent: this.#frames.get(above)! };
  }

  /** Round what the entity itself shows, in its own coordinates. */
  boxOf(entity: Entity): Box3 | undefined {
    if (!this.#isFlat) return this.#meshBox(entity);
    const rects = [
      this.spriteRect(entity),
      this.#shapeRect(entity),
      this.#tilesRect(entity),
      this.#guestRect(entity),
    ];
    const corners = rects.flatMap((rect) =>
      rect ? [Vec3.create(rect.x, rect.y), Vec3.create(rect.x + rect.width, rect.y + rect.height)] : [],
    );
    return corners.length > 0 ? Box3.fromPoints(corners) : undefined;
  }

  /** In the world. The HUD is left out, since it stays on the screen wherever the camera goes. */
  around(entities: Iterable<Entity>): Box3 {
    const [whole, spare] = [Box3.create(), Mat4.create()];
    for (const entity of entities) {
      if (!this.hasPlace(entity) || (this.#isFlat && this.hudOf(entity) !== null)) continue;
      const box = Box3.transform(
        this.boxOf(entity) ?? Box3.create(Vec3.create()),
        this.matrixOf(entity, spare),
      );
      if (Number.isFinite(Vec3.distance(box.min, box.max))) Box3.union(whole, box, whole);
    }
    return whole;
  }

  /** A flip makes a side negative. */
  spriteRect(entity: Entity): Rect | undefined {
    const sprite = this.world.find(entity, Sprite);
    if (!sprite?.image) return undefined;
    const frame = this.imageOf(entity)?.entry.frames[sprite.frame] ?? PLACEHOLDER;
    return quadOf(sprite, frame, this.hudOf(entity) === null ? this.drawing.pixelsPerUnit : 1);
  }

  imageOf(entity: Entity): LoadedImage | undefined {
    const image = this.world.find(entity, Sprite)?.image;
    return image ? (this.drawing.assets.get(image) as LoadedImage | undefined) : undefined;
  }

  /** It is undefined if the layer is missing from its map. */
  cellsOf(entity: Entity): ReturnType<typeof cellsOf> | undefined {
    const layer = this.world.find(entity, TileLayer);
    try {
      return layer?.map ? cellsOf(this.drawing.frame, layer) : undefined;
    } catch (error) {
      if (error instanceof TickwrightError) return undefined;
      throw error;
    }
  }

  /** The nearest entity with a `Hud`, from this one up. */
  hudOf(entity: Entity): Entity | null {
    return this.world.has(entity, Hud) ? entity : this.#standingAbove(entity).hud;
  }

  #standingAbove(entity: Entity): Standing {
    const unknown: Entity[] = [];
    let above = this.world.parentOf(entity);
    for (; !this.#parents.has(above); above = this.world.parentOf(above!)) unknown.push(above!);
    let standing = this.#parents.get(above)!;
    for (const parent of unknown.reverse()) {
      const hud = this.world.has(parent, Hud) ? parent : standing.hud;
      this.#parents.set(parent, (standing = { matrix: this.#within(standing, parent), hud }));
    }
    return standing;
  }

  #within({ matrix }: Standing, entity: Entity): Mat2d {
    const at = this.world.find(entity, Transform2);
    return at
      ? Mat2d.multiply(matrix, Mat2d.compose(at, at.rotation, { x: at.scaleX, y: at.scaleY }))
      : matrix;
  }

  /** That of `entity`, which is `member` or its parent, with the screen in place of whatever is above a `Hud`. */
  #flatMatrix(entity: Entity | null, member: Entity, out?: Mat4): Mat4 {
    const [world, sight, hud] = [this.world, this.#sight, this.hudOf(member)];
    const plain = (of: Entity | null): Mat2d =>
      of === null ? AT_TOP.matrix : this.#within(this.#standingAbove(of), of);
    let matrix = plain(entity);
    if (hud !== null) {
      const { anchor } = world.get(hud, Hud);
      const origin = sight.toWorld({ x: anchor.x * sight.width, y: (1 - anchor.y) * sight.height });
      const pixel = sight.unitsPerPixel(origin);
      const inHud = Mat2d.multiply(Mat2d.invert(plain(world.parentOf(hud))) ?? Mat2d.create(), matrix);
      matrix = Mat2d.multiply(Mat2d.create(pixel, 0, 0, pixel, origin.x, origin.y), inHud);
    }
    const { a, b, c, d, tx, ty } = matrix;
    return Mat4.copy([a, b, 0, 0, c, d, 0, 0, 0, 0, 1, 0, tx, ty, 0, 1], out);
  }

  #shapeRect(entity: Entity): Rect | undefined {
    const shape = this.world.find(entity, Shape);
    if (!shape) return undefined;
    const { kind, width, height, pivot, points, thickness } = shape;
    if (kind === 'rectangle' || kind === 'ellipse')
      return Rect.create(-pivot.x * width, -pivot.y * height, width, height);
    return points.length > 0
      ? Rect.grow(Rect.fromPoints(points), kind === 'line' ? thickness / 2 : 0)
      : undefined;
  }

  #tilesRect(entity: Entity): Rect | undefined {
    const data = this.cellsOf(entity)?.data;
    if (!data) return undefined;
    const { grid, bounds } = data;
    const corners = [0, 1, 2, 3].flatMap((corner) => {
      const column = bounds.column + (corner & 1) * (bounds.columns - 1);
      const centre = cellCenter(grid, column, bounds.row + (corner >> 1) * (bounds.rows - 1));
      return [-0.5, 0.5].map((side) =>
        Vec2.addScaled(centre, { x: grid.cellWidth, y: grid.cellHeight }, side),
      );
    });
    return Rect.fromPoints(corners);
  }

  /** Only the renderer knows how large text and tile objects have come out. */
  #guestRect(entity: Entity): Rect | undefined {
    const tile = this.world.find(entity, TileObject);
    if (!tile && !(this.world.has(entity, Text) && !this.world.has(entity, Transform3))) return undefined;
    const { styles } = this.drawing.renderer.wardrobe;
    let style = styles.entity.indexOf(entity);
    while (style >= 0 && styles.material[style]! >= 0) style = styles.entity.indexOf(entity, style + 1);
    if (style < 0) return undefined;
    const rect = Rect.create(...styles.table.floats.slice(style * 8, style * 8 + 4));
    return tile?.anchor === 'center' ? { ...rect, x: -rect.width / 2, y: -rect.height / 2 } : rect;
  }

  #meshBox(entity: Entity): Box3 | undefined {
    const { world, drawing } = this;
    const mesh = world.find(entity, Mesh);
    if (!mesh) return undefined;
    const owner = mesh.geometry ?? entity;
    const positions = world.isAlive(owner) ? world.find(owner, Geometry)?.positions : undefined;
    const box = Box3.create();
    if (world.has(entity, Skin)) drawing.solids!.stages[0].places.deformedBox(slotOf(entity), box);
    for (let at = 0; positions && at < positions.length; at += 3)
      Box3.include(box, lift({ x: positions[at]!, y: positions[at + 1]!, z: positions[at + 2] }), box);
    if (!Box3.isEmpty(box)) return box;
    const bounds = mesh.model
      ? (drawing.assets.get(mesh.model) as { cooked?: CookedModel } | undefined)?.cooked?.meshes[mesh.mesh]
          ?.bounds
      : primitiveOf(mesh.shape).bounds;
    return bounds && Box3.create(Vec3.create(...bounds.slice(0, 3)), Vec3.create(...bounds.slice(3)));
  }
}
