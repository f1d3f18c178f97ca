import type { PassDescriptor } from '../pass.ts';
import type { ComputePipeline } from '../pipeline.ts';
import type { BindGroup, GpuBuffer, Sampler, Texture } from '../resources.ts';
import type { Binding } from '../shader.ts';
import { checkLive, type Checked } from '../shared/check-lifetime.ts';
import { checkBoundRange } from '../shared/check-resources.ts';
import type { Region } from '../shared/formats.ts';
import type { Bound } from '../shared/stages.ts';
import { fail } from '../../../core/errors/index.ts';
import type { RecordedDraw } from './draw.ts';

export type Rectangle = readonly [x: number, y: number, width: number, height: number];

/** All that was asked between one `present` and the next, each list in order. */
export interface RecordedFrame {
  readonly uploads: RecordedUpload[];
  readonly passes: RecordedPass[];
  /** Those of every pass. */
  readonly draws: RecordedDraw[];
  readonly dispatches: RecordedDispatch[];
}

export type RecordedUpload =
  | {
      readonly kind: 'buffer';
      readonly buffer: GpuBuffer;
      readonly byteOffset: number;
      readonly bytes: number;
    }
  | {
      readonly kind: 'texture';
      readonly texture: Texture;
      readonly region: Region;
      readonly bytes: number;
      readonly bitmap?: ImageBitmap;
    }
  | { readonly kind: 'mips'; readonly texture: Texture; readonly bytes: 0 };

export interface RecordedPass extends PassDescriptor {
  /** A multi-draw is here as each of its draws. */
  readonly draws: RecordedDraw[];
  /** The calls that drew them, where a multi-draw is one. */
  calls: number;
}

export interface RecordedDispatch {
  readonly pipeline: ComputePipeline;
  readonly bindings: Readonly<Record<string, RecordedBinding>>;
  readonly workgroups: readonly (number | undefined)[];
}

export interface RecordedBinding {
  readonly binding: Binding;
  readonly resource: GpuBuffer | Texture | Sampler;
  /** A buffer's contents at the time, from its bound offset on. */
  readonly contents?: DataView;
}

/** A buffer's bytes, copied on write once a record holds them. */
export class Contents {
  #bytes: Uint8Array<ArrayBuffer>;
  #isHeld = false;

  constructor(size: number) {
    this.#bytes = new Uint8Array(size);
  }

  write(byteOffset: number, bytes: Uint8Array): void {
    if (this.#isHeld) this.#bytes = this.#bytes.slice();
    this.#isHeld = false;
    this.#bytes.set(bytes, byteOffset);
  }

  hold(byteOffset = 0): DataView<ArrayBuffer> {
    this.#isHeld = true;
    return new DataView(this.#bytes.buffer, byteOffset);
  }
}

export type NullBuffer = GpuBuffer & { readonly contents: Contents };
export type NullBindGroup = BindGroup & { readonly bound: readonly Bound<NullBuffer | Texture | Sampler>[] };

/** A group's resources as they are now, by name. */
export function recordGroup(
  device: Checked,
  group: NullBindGroup,
  offsets: ArrayLike<number> = [],
): Record<string, RecordedBinding> {
  const recorded: Record<string, RecordedBinding> = {};
  for (const { binding, resource, offset, dynamicIndex } of group.bound) {
    checkLive(device, resource);
    if (!('contents' in resource)) {
      recorded[binding.name] = { binding, resource };
      continue;
    }
    const moved = dynamicIndex < 0 ? 0 : offsets[dynamicIndex];
    if (moved === undefined) {
      fail(
        'gpu-binding',
        `"${binding.name}" of "${group.label}" is dynamic, and has no offset.`,
        'Give one with the group.',
      );
    }
    checkBoundRange(device, binding, resource, offset + moved);
    recorded[binding.name] = { binding, resource, contents: resource.contents.hold(offset + moved) };
  }
  return recorded;
}
