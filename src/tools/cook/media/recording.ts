import type { SoundEntry } from '../../../core/assets/index.ts';

export interface Shape {
  readonly channels: number;
  readonly sampleRate: number;
  readonly frames: number;
}

/** A sound file whose container is whole. Its `frames` is what the container claims, or 0. */
export interface Recording extends Shape {
  readonly format: SoundEntry['format'];
  /** As the file has it, which may be out of range. Without an end it runs to the last frame. */
  readonly loop?: { readonly start: number; readonly end?: number | undefined } | undefined;
  /** Decodes all of it, and gives its true length and the file to ship. `count` hears the frames so far. */
  decode(count: (frames: number) => void): Promise<{ frames: number; bytes: Uint8Array; clipped?: boolean }>;
}

interface Decoded {
  readonly channelData: readonly Float32Array[];
  readonly errors?: readonly unknown[];
}

interface Decoder {
  decode(chunk: Uint8Array): Decoded;
  flush?(): Decoded;
  free(): void;
}

/** Small, since a few bytes of silence decode to thousands of samples. */
const CHUNK_BYTES = 8192;

/** Decodes a piece at a time and keeps nothing, so that an hour of music takes no more memory than a click. */
export function countFrames(decoder: Decoder, bytes: Buffer, count: (frames: number) => void): number {
  let frames = 0;
  const take = (decoded: Decoded | undefined): void => {
    if (decoded?.errors?.length) throw new Error('its samples are damaged');
    count((frames += decoded?.channelData[0]?.length ?? 0));
  };
  try {
    // Copies, since decoders keep and slice what they are given.
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES)
      take(decoder.decode(new Uint8Array(bytes.subarray(at, at + CHUNK_BYTES))));
    take(decoder.flush?.());
  } finally {
    decoder.free();
  }
  return frames;
}
