import type { Pixels } from './pixels.ts';

/** ETC1S is the smaller, and UASTC the more faithful. */
export type Ktx2Codec = 'etc1s' | 'uastc';

/** The encoder's own limit, which keeps it within 32-bit memory. */
export const MAX_KTX2_PIXELS = 12 * 1024 * 1024;
const RGBA32 = 13;

interface Transcoder {
  isValid(): boolean;
  isLDR(): boolean;
  startTranscoding(): number;
  transcodeImage(out: Uint8Array, ...levelLayerFaceFormatAndChannels: number[]): number;
  close(): void;
  delete(): void;
}

/** The parts of Basis Universal that its wrapper leaves untyped. */
interface Basis {
  readonly KTX2File: new (bytes: Uint8Array) => Transcoder;
  BasisEncoder: new () => { setStatusOutput(on: boolean): void };
}

/** The package declares this for Node alone, and the compiler reads its declarations for browsers. */
interface Wrapper {
  init(): Promise<Basis>;
  encode: typeof import('ktx2-encoder').encodeToKTX2;
}

let loaded: Promise<{ wrapper: Wrapper; basis: Basis }> | undefined;

async function load(): Promise<{ wrapper: Wrapper; basis: Basis }> {
  const { NodeBasisEncoder } = (await import('ktx2-encoder')) as unknown as {
    NodeBasisEncoder: new () => Wrapper;
  };
  const wrapper = new NodeBasisEncoder();
  const basis = await wrapper.init();
  const { BasisEncoder } = basis;
  // The wrapper has no option for this, and progress on standard output would spoil `--json`.
  basis.BasisEncoder = new Proxy(BasisEncoder, {
    construct() {
      const encoder = new BasisEncoder();
      encoder.setStatusOutput(false);
      return encoder;
    },
  });
  return { wrapper, basis };
}

/** A GPU can't make the mip levels of a compressed texture, so they are made here. */
export async function encodeKtx2(pixels: Pixels, codec: Ktx2Codec, mipmaps: boolean): Promise<Uint8Array> {
  const { wrapper } = await (loaded ??= load());
  return wrapper.encode(pixels.data, {
    imageDecoder: async () => pixels,
    isUASTC: codec === 'uastc',
    isPerceptual: true,
    generateMipmap: mipmaps,
  });
}

/** Fills `out` from the largest level of the first layer and face, and says whether that worked. */
export async function transcodeKtx2(bytes: Uint8Array, out: Pixels): Promise<boolean> {
  const { basis } = await (loaded ??= load());
  const file = new basis.KTX2File(bytes);
  try {
    if (!file.isValid() || !file.isLDR() || !file.startTranscoding()) return false;
    return !!file.transcodeImage(out.data, 0, 0, 0, RGBA32, 0, -1, -1);
  } finally {
    file.close();
    file.delete();
  }
}
