import type { PassDescriptor } from '../pass.ts';

/** A pass becomes a bundle once it has repeated itself this often. Making one costs about as much as the pass. */
const REPEATS_TO_BUNDLE = 8;
/** Passes of one label beyond this many in a frame share a tape, and so are seldom bundled. */
const MOST_TAPES = 16;

type Encoder = GPURenderPassEncoder | GPURenderBundleEncoder;
/** The calls that a bundle can't hold. */
export type Setting = 'setViewport' | 'setScissorRect' | 'setStencilReference';
type Call =
  | Setting
  | 'setPipeline'
  | 'setBindGroup'
  | 'setVertexBuffer'
  | 'setIndexBuffer'
  | 'draw'
  | 'drawIndexed'
  | 'multiDrawIndexed'
  | 'drawIndexedIndirect';

/** Notes a pass's calls over those of the frame before. While they stay the same, one bundle replaces them all. */
export class Tape {
  /** The last in which it was taken. */
  frame = -1;
  /** Each call's name, and then its arguments. */
  readonly #parts: unknown[] = [];
  #end = 0;
  #hasChanged = false;
  #hasSetting = false;
  #repeats = 0;
  #bundle: GPURenderBundle | undefined;

  get isEmpty(): boolean {
    return this.#end === 0;
  }

  /** Starts a call. Its arguments follow through `put`, as `#play` reads them. */
  call(name: Call): this {
    return this.put(name);
  }

  setting(name: Setting, values: readonly number[]): void {
    this.#hasSetting = true;
    this.call(name).putAll(values, 0, values.length);
  }

  put(part: unknown): this {
    const at = this.#end++;
    if (at < this.#parts.length && this.#parts[at] === part) return this;
    this.#parts[at] = part;
    this.#hasChanged = true;
    return this;
  }

  /** Puts their count, and then the numbers. */
  putAll(values: ArrayLike<number>, start: number, count: number): this {
    this.put(count);
    for (let at = start; at < start + count; at++) this.put(values[at]);
    return this;
  }

  /** Carries out what has been noted, and rewinds. */
  finish(gpu: GPUDevice, pass: GPURenderPassEncoder, descriptor: PassDescriptor): void {
    if (this.#hasChanged || this.#hasSetting || this.#end !== this.#parts.length) {
      this.#parts.length = this.#end;
      this.#repeats = 0;
      this.#bundle = undefined;
    } else if (++this.#repeats === REPEATS_TO_BUNDLE && this.#end > 0) {
      this.#bundle = this.#play(gpu.createRenderBundleEncoder(formatsOf(descriptor))).finish();
    }
    this.#end = 0;
    this.#hasChanged = this.#hasSetting = false;
    if (this.#bundle) pass.executeBundles([this.#bundle]);
    else this.#play(pass);
  }

  #play<To extends Encoder>(to: To): To {
    const parts = this.#parts;
    let at = 0;
    const next = <Part = number>(): Part => parts[at++] as Part;
    const numbers = (count: number): number[] => parts.slice(at, (at += count)) as number[];
    const bind = (index: number, group: GPUBindGroup, offsets: number): void =>
      offsets > 0 ? to.setBindGroup(index, group, numbers(offsets)) : to.setBindGroup(index, group);
    const multiDraw = (firstInstance: number, count: number): void => {
      for (let nth = 0; nth < count; nth++, at++)
        if (parts[at])
          to.drawIndexed(parts[at] as number, 1, parts[at + count + 1] as number, 0, firstInstance + nth);
      at += count + 1;
    };
    while (at < parts.length) {
      const name = next<Call>();
      if (name === 'drawIndexed') to.drawIndexed(next(), next(), next(), next(), next());
      else if (name === 'multiDrawIndexed') multiDraw(next(), next());
      else if (name === 'draw') to.draw(next(), next(), next(), next());
      else if (name === 'setBindGroup') bind(next(), next(), next());
      else if (name === 'setPipeline') to.setPipeline(next());
      else if (name === 'setVertexBuffer') to.setVertexBuffer(next(), next<GPUBuffer>(), next());
      else if (name === 'setIndexBuffer') to.setIndexBuffer(next(), next());
      else if (name === 'drawIndexedIndirect') to.drawIndexedIndirect(next(), next());
      else applySetting(to as GPURenderPassEncoder, name, numbers(next()));
    }
    return to;
  }
}

/** Gives each pass the tape that the same pass had a frame ago, as far as labels tell. */
export class Tapes {
  readonly #byLabel = new Map<string | undefined, Tape[]>();
  #frame = 0;

  take(label: string | undefined): Tape {
    let tapes = this.#byLabel.get(label);
    if (!tapes) this.#byLabel.set(label, (tapes = []));
    let nth = 0;
    while (nth < MOST_TAPES - 1 && tapes[nth]?.frame === this.#frame) nth++;
    const tape = (tapes[nth] ??= new Tape());
    tape.frame = this.#frame;
    return tape;
  }

  endFrame(): void {
    this.#frame++;
  }
}

export function applySetting(pass: GPURenderPassEncoder, name: Setting, values: readonly number[]): void {
  (pass[name] as (...values: readonly number[]) => void)(...values);
}

function formatsOf({ colors, depth }: PassDescriptor): GPURenderBundleEncoderDescriptor {
  return {
    colorFormats: colors.map(({ texture }) => texture.format),
    depthStencilFormat: depth?.texture.format,
    sampleCount: (colors[0] ?? depth!).texture.sampleCount,
  };
}
