import { USES_PASSES } from '#mode';
import {
  type Device,
  loadPassTimer,
  type PassDescriptor,
  type PassTimer,
  type RenderPass,
} from '../gpu/index.ts';

export interface PassTiming {
  readonly name: string;
  /** On the GPU, as measured a few frames ago. */
  readonly ms: number | undefined;
}

/** Runs a frame's passes, and lists them with their times. */
export class Stopwatch {
  readonly #device: Device;
  #timer: PassTimer | undefined;
  #state: 'unloaded' | 'busy' | 'ready' | 'destroyed' = 'unloaded';
  #isMeasuring = false;
  #names: string[] = [];
  #measured: PassTiming[] = [];

  constructor(device: Device) {
    this.#device = device;
  }

  run(descriptor: PassDescriptor, draw: (pass: RenderPass) => void): void {
    const timer = this.#isMeasuring ? this.#timer : undefined;
    const pass = (timer ?? this.#device).beginPass(descriptor);
    if (USES_PASSES) this.#names.push(descriptor.label!);
    try {
      draw(pass);
    } finally {
      pass.end();
      timer?.endPass();
    }
  }

  /** One frame is measured at a time, and those drawn while its results are on their way are not. */
  endFrame(timed: boolean): PassTiming[] {
    if (!USES_PASSES) return [];
    const names = this.#names;
    this.#names = [];
    if (this.#isMeasuring) void this.#collect(names);
    else if (timed && this.#state === 'unloaded') void this.#load();
    this.#isMeasuring = timed && this.#state === 'ready';
    const unclaimed = timed ? [...this.#measured] : [];
    return names.map((name) => {
      const at = unclaimed.findIndex((each) => each.name === name);
      return at < 0 ? { name, ms: undefined } : unclaimed.splice(at, 1)[0]!;
    });
  }

  destroy(): void {
    this.#state = 'destroyed';
    this.#isMeasuring = false;
    this.#timer?.destroy();
  }

  async #load(): Promise<void> {
    this.#state = 'busy';
    // Times are an extra, so a chunk that fails to arrive only leaves them out.
    this.#timer = await loadPassTimer(this.#device).catch(() => undefined);
    if (this.#state !== 'busy') this.#timer?.destroy();
    else if (this.#timer) this.#state = 'ready';
  }

  async #collect(names: readonly string[]): Promise<void> {
    this.#state = 'busy';
    const times = await this.#timer!.collect();
    if (times.length > 0) this.#measured = times.map((ms, index) => ({ name: names[index]!, ms }));
    if (this.#state === 'busy') this.#state = 'ready';
  }
}
