import { copy, type Component, type Reading, type World } from '../../../core/ecs/index.ts';
import { Mat2d, type Vec2 } from '../../../core/math/index.ts';
import type { Entity } from '../../../core/schema/index.ts';
import { Collider2, type Geometry2 } from '../components.ts';
import { Convex } from '../geometry/convex.ts';
import type { Layers } from '../layers.ts';
import { checkMatrix, isUniform, ownOutline, refuseShape, type Outline } from '../outline.ts';
import { chainTerrain, type Terrain } from './terrain.ts';

/** What moves a collider: nothing, the rules (as a kinematic body or a character), or gravity and contacts. */
export const FIXED = 0;
export const DRIVEN = 1;
export const DYNAMIC = 2;

/** The numbers that a space keeps for each collider: its place in the world, then its bounds about that. */
export const FRAME = 6;

/** A component that makes a collider of another, which brings its code with it. */
export interface TerrainSource extends Component {
  readonly source: Component;
  terrainOf(world: World, entity: Entity): Terrain;
}

type Surface = Omit<Reading<typeof Collider2>, keyof Geometry2>;

/** One collider, in the form that is quickest to test. All of it follows from the world. */
export class Part {
  readonly slot: number;
  entity = 0 as Entity;
  /** The body or character that it belongs to, or its own entity. */
  body = 0 as Entity;
  role: number = FIXED;
  /** The slots above it in the hierarchy. */
  readonly ancestors: number[] = [];

  layer = 0;
  mask = 0;
  trigger = false;
  quiet = false;
  oneWay = false;
  friction = 0;
  bounce = 0;
  tags: readonly string[] = [];

  /** Turned and scaled, about the entity's place in the world. For a terrain, it is the bounds. */
  readonly convex: Convex = new Convex();
  terrain: Terrain | undefined = undefined;
  /** The linear part of the entity's world matrix, and for a terrain its inverse. */
  readonly matrix: Mat2d = Mat2d.create(NaN);
  inverse: Mat2d | undefined = undefined;

  #outline: Pick<Outline, 'points' | 'radius'> = { points: [], radius: 0 };
  /** What a round shape is made from again, as a polygon, if it is stretched. */
  #geometry: Geometry2 | undefined = undefined;
  #stretched: readonly Vec2[] | undefined = undefined;
  /** The `Collider2`'s stored values when it was last read, so that a restore needn't read every one again. */
  readonly #read: unknown[] = [];

  constructor(slot: number) {
    this.slot = slot;
  }

  /** Whether each is on a layer that the other meets. */
  meets(other: Part): boolean {
    return (this.layer & other.mask) !== 0 && (other.layer & this.mask) !== 0 && this.body !== other.body;
  }

  readCollider(world: World, layers: Layers): void {
    if (this.#isCurrent(world, false)) return;
    this.#read.length = 0;
    const collider = world.get(this.entity, Collider2);
    const outline = ownOutline(collider, false, this.entity);
    this.#readSurface(collider, layers);
    if (outline.chain) this.#setTerrain(chainTerrain(outline.points));
    else this.#setOutline(outline, undefined);
    if (outline.radius > 0) {
      const { shape, width, height, radius, closed, rotation, points, offset } = collider;
      this.#geometry = { shape, width, height, radius, closed, rotation, points, offset: copy(offset) };
    }
    this.#isCurrent(world, true);
  }

  readTerrain(world: World, kind: TerrainSource, layers: Layers): void {
    this.#read.length = 0;
    this.#readSurface(world.get(this.entity, kind) as Surface, layers);
    const terrain = kind.terrainOf(world, this.entity);
    if (terrain !== this.terrain) this.#setTerrain(terrain);
  }

  /** Turns and scales it by a matrix's linear part. */
  deform({ a, b, c, d }: Readonly<Mat2d>): void {
    const { matrix } = this;
    if (a === matrix.a && b === matrix.b && c === matrix.c && d === matrix.d) return;
    // Adding 0 turns −0 into 0, which the comparison above takes it for.
    checkMatrix(Mat2d.set(scratch, a + 0, b + 0, c + 0, d + 0, 0, 0), this.entity);
    Mat2d.copy(scratch, matrix);
    const { points, radius } = this.#outline;
    if (radius === 0 || isUniform(matrix)) this.convex.set(points, radius * Math.sqrt(a * a + b * b), matrix);
    else this.convex.set((this.#stretched ??= ownOutline(this.#geometry!, true).points), 0, matrix);
    if (this.terrain) this.inverse = Mat2d.invert(matrix, this.inverse);
  }

  /** Whether a unit normal out of it is near enough to its own Y axis for a one-way collider to block. */
  facesUp(x: number, y: number): boolean {
    const { c, d } = this.matrix;
    return x * c + y * d > LEAST_UPWARD * Math.sqrt(c * c + d * d);
  }

  #readSurface(surface: Surface, layers: Layers): void {
    this.layer = layers.bitOf(surface.layer, this.entity);
    this.mask = layers.maskOf(surface.mask, this.entity);
    this.tags = surface.tags;
    this.trigger = surface.trigger;
    this.quiet = surface.quiet;
    this.oneWay = surface.oneWay;
    this.friction = surface.friction;
    this.bounce = surface.bounce;
    if (!(this.friction >= 0 && this.bounce >= 0 && this.friction + this.bounce < Infinity)) {
      const problem = `has a friction of ${this.friction} and a bounce of ${this.bounce}`;
      refuseShape(this.entity, problem, 'Give finite numbers, 0 or more.');
    }
  }

  #setTerrain(terrain: Terrain): void {
    const { x, y, width, height } = terrain.bounds;
    const [right, top] = [x + width, y + height];
    const points = [
      { x, y },
      { x: right, y },
      { x: right, y: top },
      { x, y: top },
    ];
    this.#setOutline({ points, radius: 0 }, terrain);
  }

  #setOutline(outline: Pick<Outline, 'points' | 'radius'>, terrain: Terrain | undefined): void {
    this.#outline = outline;
    this.terrain = terrain;
    this.#stretched = undefined;
    this.matrix.a = NaN;
  }

  /** Compares the stored values with those last kept, or keeps them. A list that isn't frozen may yet change in place. */
  #isCurrent({ storage }: World, keep: boolean): boolean {
    const store = storage.store(Collider2);
    const { columns, values } = store;
    const row = store.rowOf(this.slot);
    for (let i = 0; i < columns.length + values.length; i++) {
      const isScalar = i < columns.length;
      const value = isScalar ? columns[i]!.data[row] : values[i - columns.length]!.get(row, false);
      if (keep) this.#read.push(isScalar || Object.isFrozen(value) ? value : undefined);
      else if (!Object.is(value, this.#read[i])) return false;
    }
    return true;
  }
}

/** The cosine of the steepest face of a one-way collider that blocks: about 70°. */
const LEAST_UPWARD = 0.34;
const scratch = /* @__PURE__ */ Mat2d.create();
