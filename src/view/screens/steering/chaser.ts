/**
 * A number that follows its goal, closing 63% of the gap in `lag` seconds. The goal is taken to have moved
 * steadily through the frame, and the equation is solved exactly, so the path is the same at any frame rate.
 */
export class Chaser {
  value = NaN;
  #goal = NaN;

  /** The next goal is reached at once. */
  reset(): void {
    this.value = NaN;
  }

  to(goal: number, lag: number, dt: number): number {
    if (lag <= 0 || !Number.isFinite(this.value)) this.value = goal;
    else if (dt > 0) {
      const trail = ((goal - this.#goal) / dt) * lag;
      this.value = goal - trail + (this.value - this.#goal + trail) * Math.exp(-dt / lag);
    }
    this.#goal = goal;
    return this.value;
  }
}
