import { DEVELOPMENT, USES_EFFECTS, USES_STENCIL } from '#mode';
import { fail } from '../../core/errors/index.ts';
import type { Device, PassDescriptor, Texture, TextureDescriptor, TextureFormat } from '../gpu/index.ts';
import { checkPass } from './check.ts';
import { type ColorUse, type DepthUse, type GraphPass, type Target, writtenBy } from './pass.ts';
import { TexturePool } from './pool.ts';
import { type PassTiming, Stopwatch } from './stopwatch.ts';

type Rgba = ColorUse['clear'];

const CLEAR: Rgba = [0, 0, 0, 0];

class Slot implements Target {
  readonly width: number;
  readonly height: number;
  readonly format: TextureFormat;
  readonly sampleCount: 1 | 4;
  readonly descriptor: TextureDescriptor;
  readonly isTransient: boolean;
  /** What its first pass clears it to, unless it has contents to keep. */
  readonly blank: Rgba | undefined;
  held: Texture | undefined;
  /** While the graph is walked backward: whether anything later needs what it holds. */
  isNeeded: boolean;
  /** The last pass that touches it. */
  lastStep: Step | undefined;
  /** The layers and levels that this run has drawn into. */
  readonly drawn: number[] = [];

  constructor(descriptor: TextureDescriptor, adopted?: Texture, blank?: Rgba) {
    this.width = descriptor.width;
    this.height = descriptor.height;
    this.format = descriptor.format;
    this.sampleCount = descriptor.sampleCount ?? 1;
    this.descriptor = descriptor;
    this.held = adopted;
    this.isTransient = !adopted;
    this.blank = adopted ? blank : CLEAR;
    this.isNeeded = !!adopted;
  }

  get texture(): Texture {
    return (
      this.held ??
      fail(
        'graph-target',
        `The target "${this.descriptor.label ?? ''}" has no texture now.`,
        'Ask for it in the draw of a pass that declares it.',
      )
    );
  }

  /** Whether one attachment covers all of it. */
  get isSingleImage(): boolean {
    const { dimension = '2d', mipLevels = 1 } = this.descriptor;
    return dimension === '2d' && mipLevels === 1;
  }
}

/** A pass that is kept. */
interface Step {
  readonly pass: GraphPass;
  readonly slots: readonly Slot[];
  /** The attachments that nothing needs afterwards. */
  readonly discarded: readonly Target[];
}

/** Passes run in the order in which they are added, less those whose results nothing needs. */
export class FrameGraph {
  /** The passes of the last frame. */
  timings: readonly PassTiming[] = [];
  /** Whether to measure passes on the GPU, where the device can. */
  timed = false;

  readonly #stopwatch: Stopwatch;
  readonly #pool: TexturePool;
  readonly #slots = new Set<Slot>();
  #passes: GraphPass[] = [];

  constructor(device: Device) {
    this.#stopwatch = new Stopwatch(device);
    this.#pool = new TexturePool(device);
  }

  /** A target that lasts for this run. It takes memory only from its first pass to its last. */
  create(descriptor: TextureDescriptor): Target {
    return this.#keep(new Slot(descriptor));
  }

  /** A target for a texture that outlives the run, so that a pass that writes it is always kept. The first clears it to `blank`, if given. */
  adopt(texture: Texture, blank?: Rgba): Target {
    for (const slot of this.#slots) if (!slot.isTransient && slot.held === texture) return slot;
    return this.#keep(new Slot(texture, texture, blank));
  }

  addPass(pass: GraphPass): void {
    if (DEVELOPMENT) checkPass(pass, this.#slots, (target) => this.isFilled(target));
    this.#passes.push(pass);
  }

  /** Whether a pass that is added now would find something in it: it is adopted, or a pass draws into it. */
  isFilled(target: Target): boolean {
    const isWritten = () => this.#passes.some((pass) => writtenBy(pass).includes(target));
    return this.#slots.has(target as Slot) && (!(target as Slot).isTransient || isWritten());
  }

  /** Empties the graph, even if a pass throws. */
  run(): void {
    try {
      for (const step of keptSteps(this.#passes)) this.#take(step);
    } finally {
      for (const slot of this.#slots) this.#release(slot);
      this.#slots.clear();
      this.#passes = [];
    }
  }

  endFrame(): void {
    this.timings = this.#stopwatch.endFrame(this.timed);
    this.#pool.age();
  }

  destroy(): void {
    this.#pool.age(-1);
    this.#stopwatch.destroy();
  }

  #keep(slot: Slot): Slot {
    this.#slots.add(slot);
    return slot;
  }

  #take(step: Step): void {
    const { pass, slots } = step;
    for (const slot of slots) slot.held ??= this.#pool.take(slot.descriptor);
    if (USES_EFFECTS && pass.dispatch) pass.dispatch();
    else this.#stopwatch.run(describe(step), (open) => pass.draw!(open));
    for (const slot of slots) if (slot.lastStep === step) this.#release(slot);
  }

  #release(slot: Slot): void {
    if (!slot.isTransient || !slot.held) return;
    this.#pool.giveBack(slot.held);
    slot.held = undefined;
  }
}

function keptSteps(passes: readonly GraphPass[]): Step[] {
  const steps: Step[] = [];
  for (const pass of passes.toReversed()) {
    const { reads = [], colors = [], depth } = pass;
    const uses = depth ? [...colors, depth] : colors;
    const attached = uses.map(({ target }) => target as Slot);
    const written = writtenBy(pass) as Slot[];
    if (!written.some((slot) => slot.isNeeded)) continue;

    const slots = [...(reads as Slot[]), ...written];
    const step = { pass, slots, discarded: attached.filter((slot) => !slot.isNeeded) };
    for (const [index, slot] of written.entries()) {
      const isDrawnOver = index < uses.length && !clearsAll(uses[index]!);
      slot.isNeeded = isDrawnOver || !slot.isTransient || (slot.isNeeded && !slot.isSingleImage);
    }
    for (const slot of reads as Slot[]) slot.isNeeded = true;
    for (const slot of slots) slot.lastStep ??= step;
    steps.push(step);
  }
  return steps.toReversed();
}

function clearsAll(use: ColorUse | DepthUse): boolean {
  const keepsStencil =
    USES_STENCIL && use.target.format.endsWith('stencil8') && (use as DepthUse).clearStencil === undefined;
  return use.clear !== undefined && !keepsStencil;
}

function describe({ pass: { name, colors = [], depth }, discarded }: Step): PassDescriptor {
  const attach = ({ target, layer, mipLevel }: ColorUse | DepthUse) => ({
    texture: target.texture,
    layer,
    mipLevel,
    discard: discarded.includes(target),
  });
  const fresh = depth && isFirstDraw(depth) ? 0 : undefined;
  return {
    label: name,
    colors: colors.map((use) => {
      if (use.resolve) isFirstDraw({ target: use.resolve });
      const clear = isFirstDraw(use) ? (use.clear ?? (use.target as Slot).blank) : use.clear;
      return { ...attach(use), clear, resolve: use.resolve?.texture };
    }),
    depth: depth && {
      ...attach(depth),
      clear: depth.clear ?? fresh,
      ...(USES_STENCIL &&
        depth.target.format.endsWith('stencil8') && { clearStencil: depth.clearStencil ?? fresh }),
    },
  };
}

/** Notes a draw. A pooled texture holds its last user's pixels until the first. */
function isFirstDraw({ target, layer = 0, mipLevel = 0 }: ColorUse | DepthUse): boolean {
  const { blank, drawn } = target as Slot;
  const image = layer * 32 + mipLevel;
  return !!blank && !drawn.includes(image) && drawn.push(image) > 0;
}
