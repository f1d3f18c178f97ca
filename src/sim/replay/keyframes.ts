import type { Snapshot } from '../../core/ecs/index.ts';
import type { Simulation } from '../simulation/index.ts';

const MAX_KEYFRAMES = 64;

/** Snapshots spread evenly over a run. When they are too many, every other one goes, so memory doesn't grow with its length. */
export class Keyframes {
  /** Ticks between two. */
  interval: number;
  protected snapshots: Snapshot[] = [];

  constructor(interval = 60) {
    this.interval = interval;
  }

  /** Call it at each position that is reached. */
  offer(position: number, simulation: Simulation): void {
    if (position !== this.snapshots.length * this.interval) return;
    this.keep(simulation);
    while (this.snapshots.length > 1 && this.isOverfull()) {
      this.retain((index) => index % 2 === 0);
      this.interval *= 2;
    }
  }

  /** The last at or before a position. */
  nearest(position: number): [position: number, snapshot: Snapshot] {
    const index = Math.min(Math.floor(position / this.interval), this.snapshots.length - 1);
    return [index * this.interval, this.snapshots[index]!];
  }

  protected keep(simulation: Simulation): void {
    this.snapshots.push(simulation.snapshot());
  }

  protected retain(wanted: (index: number) => boolean): void {
    this.snapshots = this.snapshots.filter((_, index) => wanted(index));
  }

  protected isOverfull(): boolean {
    return this.snapshots.length > MAX_KEYFRAMES;
  }
}
