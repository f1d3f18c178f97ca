import { Convex } from '../geometry/convex.ts';
import { Ids } from './lists.ts';
import { FRAME, type Part } from './part.ts';
import { Probe } from './probe.ts';
import type { Space } from './space.ts';

/** One convex shape in the world: a whole collider, or a fragment of a terrain. */
export class Piece {
  part!: Part;
  convex!: Convex;
  /** Of its origin. */
  x = 0;
  y = 0;
  oneWay = false;
  /** It is an edge with a solid behind it. Its outward normal is that of its first corner. */
  sided = false;
  readonly own: Convex = new Convex();

  /** Becomes a whole collider. */
  of({ frames }: Space, part: Part): this {
    this.part = part;
    this.convex = part.convex;
    this.x = frames[part.slot * FRAME]!;
    this.y = frames[part.slot * FRAME + 1]!;
    this.oneWay = part.oneWay;
    this.sided = false;
    return this;
  }

  /** Of a sided edge: how far a direction points out of the solid. */
  outward(x: number, y: number): number {
    return x * this.convex.corners[2]! + y * this.convex.corners[3]!;
  }
}

/** The pieces in a region, in an order that follows from the state. They are good until it is next filled. */
export class Nearby {
  readonly pieces: Piece[] = [];
  count = 0;
  readonly #slots = new Ids();
  readonly #local = new Probe();

  /** The slots of the colliders whose bounds a probe meets, in ascending order, from the first `roles` trees. */
  slotsIn({ trees }: Space, probe: Probe, roles: number = trees.length): Ids {
    const slots = this.#slots;
    slots.count = 0;
    for (let role = 0; role < roles; role++) trees[role]!.search(probe, slots);
    slots.sort();
    return slots;
  }

  /** Adds a collider, or as much of a terrain as the probe meets: its edges, or with `filled` what they enclose. */
  add(space: Space, part: Part, probe: Probe, filled: boolean): void {
    const { terrain } = part;
    if (!terrain) return void this.#take(space, part);
    const local = this.#seenFrom(space, part, probe);
    for (let i = 0, regions = terrain.regions.search(local); i < regions; i++) {
      const fragments = terrain.regions.found(i).fragments(filled && terrain.sided);
      for (let k = 0, count = fragments.search(local); k < count; k++) {
        const { points, oneWay } = fragments.found(k);
        const piece = this.#take(space, part);
        piece.convex = piece.own.set(points, 0, part.matrix);
        piece.oneWay ||= oneWay;
        piece.sided = terrain.sided && !filled;
      }
    }
  }

  /** Whether a probe meets the bounds of a collider of some role that isn't a trigger, or those of an edge of such a terrain. */
  anySolid(space: Space, role: number, probe: Probe): boolean {
    const slots = this.#slots;
    slots.count = 0;
    space.trees[role]!.search(probe, slots);
    for (let i = 0; i < slots.count; i++) {
      const part = space.parts[slots.items[i]!]!;
      if (!part.trigger && (part.terrain?.hasEdgeIn(this.#seenFrom(space, part, probe)) ?? true)) return true;
    }
    return false;
  }

  #seenFrom({ frames }: Space, { slot, inverse }: Part, probe: Probe): Probe {
    return this.#local.seenFrom(probe, frames[slot * FRAME]!, frames[slot * FRAME + 1]!, inverse!);
  }

  #take(space: Space, part: Part): Piece {
    return (this.pieces[this.count++] ??= new Piece()).of(space, part);
  }
}
