import { Visits } from '../visits.ts';
import type { CornerGraph } from './corner-graph.ts';

/** A multiple of four. */
const LANDMARKS = 16;

/**
 * A* over a grid's corners. Each corner knows how far it is from a few landmarks, and two places are at least as far
 * apart as their distances from a landmark differ. Unlike a straight line, that estimate knows of walls.
 */
export class LandmarkSearch {
  readonly #graph: CornerGraph;
  readonly #visits = new Visits();
  /** Corners that paths join have the same island, and share their landmarks. */
  readonly #islands: Int32Array;
  readonly #distances: Float64Array;
  readonly #goalDistances = new Float64Array(LANDMARKS);
  /** During a search, 1 for each corner that leads straight to the goal. */
  readonly #exits: Uint8Array;

  constructor(graph: CornerGraph) {
    const count = graph.xs.length;
    this.#graph = graph;
    this.#islands = new Int32Array(count).fill(-1);
    this.#distances = new Float64Array(count * LANDMARKS);
    this.#exits = new Uint8Array(count);
    const gaps = new Float64Array(count).fill(Infinity);
    for (let corner = 0; corner < count; corner++) if (this.#islands[corner]! < 0) this.#survey(corner, gaps);
  }

  /** The corners of a shortest path between two open cells that have no clear walk between them, or undefined. */
  cornersBetween(fromX: number, fromY: number, toX: number, toY: number): number[] | undefined {
    const graph = this.#graph;
    const entries = graph.cornersFrom(fromX, fromY);
    const exits = graph.cornersFrom(toX, toY);
    if (entries.length === 0 || this.#islands[entries[0]!] !== this.#islands[exits[0] ?? -1])
      return undefined;

    const goal = this.#goalDistances.fill(Infinity);
    for (const exit of exits) {
      const length = graph.distance(exit, toX, toY);
      this.#exits[exit] = 1;
      for (let i = 0; i < LANDMARKS; i++)
        goal[i] = Math.min(goal[i]!, this.#distances[exit * LANDMARKS + i]! + length);
    }
    const visits = this.#visits;
    visits.begin(graph.xs.length);
    const { marks, totals, parents, notes, queue, stamp } = visits;
    for (const entry of entries) {
      marks[entry] = stamp;
      parents[entry] = -1;
      totals[entry] = graph.distance(entry, fromX, fromY);
      notes[entry] = this.#estimate(entry, toX, toY);
      queue.push(entry, totals[entry] + notes[entry]);
    }
    const last = this.#run(toX, toY);
    for (const exit of exits) this.#exits[exit] = 0;
    return visits.trail(last);
  }

  /** An exit's estimate is exact, so the first to be settled ends a shortest path. */
  #run(toX: number, toY: number): number {
    const { marks, totals, parents, notes, queue, stamp } = this.#visits;
    const { firstLinks, links, lengths } = this.#graph;
    const exits = this.#exits;
    for (;;) {
      const corner = queue.pop();
      if (marks[corner] !== stamp) continue;
      if (exits[corner] === 1) return corner;
      marks[corner] = stamp + 1;
      const total = totals[corner]!;
      for (let link = firstLinks[corner]!, end = firstLinks[corner + 1]!; link < end; link++) {
        const next = links[link]!;
        const mark = marks[next]!;
        if (mark > stamp) continue;
        const sum = total + lengths[link]!;
        if (mark < stamp) {
          marks[next] = stamp;
          notes[next] = this.#estimate(next, toX, toY);
        } else if (sum >= totals[next]!) continue;
        totals[next] = sum;
        parents[next] = corner;
        queue.push(next, sum + notes[next]!);
      }
    }
  }

  #estimate(corner: number, toX: number, toY: number): number {
    const distances = this.#distances;
    const goal = this.#goalDistances;
    let most = this.#graph.distance(corner, toX, toY);
    for (let i = 0, at = corner * LANDMARKS; i < LANDMARKS; i += 4, at += 4) {
      const a = Math.max(Math.abs(distances[at]! - goal[i]!), Math.abs(distances[at + 1]! - goal[i + 1]!));
      const b = Math.max(
        Math.abs(distances[at + 2]! - goal[i + 2]!),
        Math.abs(distances[at + 3]! - goal[i + 3]!),
      );
      most = Math.max(most, Math.max(a, b));
    }
    return most;
  }

  /** Marks a corner's island, and puts each of its landmarks as far as can be from those before. */
  #survey(seed: number, gaps: Float64Array): void {
    const members: number[] = [];
    this.#measureFrom(seed, members);
    for (const corner of members) this.#islands[corner] = seed;
    let landmark = members.at(-1)!;
    for (let i = 0; i < LANDMARKS; i++) {
      const totals = this.#measureFrom(landmark);
      let widest = -1;
      for (const corner of members) {
        const gap = (gaps[corner] = Math.min(gaps[corner]!, totals[corner]!));
        this.#distances[corner * LANDMARKS + i] = totals[corner]!;
        if (gap <= widest) continue;
        widest = gap;
        landmark = corner;
      }
    }
  }

  /** Dijkstra's search. `settled` takes the corners, nearest first. */
  #measureFrom(start: number, settled?: number[]): Float64Array {
    const { firstLinks, links, lengths, xs } = this.#graph;
    this.#visits.begin(xs.length);
    const { marks, totals, queue, stamp } = this.#visits;
    marks[start] = stamp;
    totals[start] = 0;
    for (let corner = start; corner >= 0; corner = queue.pop()) {
      if (marks[corner] !== stamp) continue;
      marks[corner] = stamp + 1;
      settled?.push(corner);
      for (let link = firstLinks[corner]!; link < firstLinks[corner + 1]!; link++) {
        const next = links[link]!;
        const sum = totals[corner]! + lengths[link]!;
        if (marks[next]! >= stamp && sum >= totals[next]!) continue;
        marks[next] = stamp;
        totals[next] = sum;
        queue.push(next, sum);
      }
    }
    return totals;
  }
}
