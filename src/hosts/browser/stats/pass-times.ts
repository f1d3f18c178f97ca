import {
  loadPassTimer,
  type Device,
  type PassDescriptor,
  type PassTimer,
  type RenderPass,
} from '../../../view/gpu/index.ts';

/** Measures a frame's passes on the GPU, whoever begins them. It stands in for `beginPass` during that frame alone. */
export class PassTimes {
  readonly device: Device;
  /** Milliseconds by label, of the last frame that was measured. */
  latest: ReadonlyMap<string, number> = new Map();
  #timer: PassTimer | undefined;
  #isWaiting = true;
  #isDestroyed = false;

  constructor(device: Device) {
    this.device = device;
    void this.#load();
  }

  /** Runs `draw`, and measures it unless an earlier frame's times are still on their way. */
  measure(draw: () => void): void {
    const { device } = this;
    const timer = this.#timer;
    if (!timer || this.#isWaiting) return draw();
    const labels: string[] = [];
    const plain = device.beginPass;
    const timed = (descriptor: PassDescriptor): RenderPass => {
      labels.push(descriptor.label ?? 'sprites');
      // The timer begins the pass through the device.
      device.beginPass = plain;
      try {
        return timer.beginPass(descriptor);
      } finally {
        device.beginPass = timed;
      }
    };
    device.beginPass = timed;
    try {
      draw();
    } finally {
      device.beginPass = plain;
      void this.#collect(timer, labels);
    }
  }

  destroy(): void {
    this.#isDestroyed = true;
    this.#timer?.destroy();
    this.#timer = undefined;
  }

  async #load(): Promise<void> {
    // Times are an extra, so a chunk that fails to arrive only leaves them out.
    this.#timer = await loadPassTimer(this.device).catch(() => undefined);
    this.#isWaiting = false;
    if (this.#isDestroyed) this.destroy();
  }

  async #collect(timer: PassTimer, labels: readonly string[]): Promise<void> {
    if (this.#isDestroyed) return;
    this.#isWaiting = true;
    const times = await timer.collect();
    const sums = new Map<string, number>();
    times.forEach((ms, index) => sums.set(labels[index]!, (sums.get(labels[index]!) ?? 0) + ms));
    if (sums.size > 0) this.latest = sums;
    this.#isWaiting = false;
  }
}
