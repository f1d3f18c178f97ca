import { USES_PASSES } from '#mode';
import type { AssetReader, FileRequest } from '../../runtime/loading/index.ts';
import type { LoadedImage } from '../../view/render/index.ts';

/** The waits before each further try, in milliseconds. */
const BACK_OFF = [200, 600, 1800];

/** A bitmap, or a model that holds some. */
interface Closable {
  close?(): void;
}

export const FETCHING_READER: AssetReader = {
  async read(request) {
    const { entry, part } = request;
    const file = await download(request);
    request.bytes = file.size;
    if (part === 'data') return file.text();
    if (entry.kind === 'shader' || (USES_PASSES && entry.kind === 'pass'))
      return JSON.parse(await file.text());
    if (entry.kind !== 'image') return new Uint8Array(await file.arrayBuffer());
    const pixels = await createImageBitmap(file, { premultiplyAlpha: 'none', colorSpaceConversion: 'none' });
    return { entry, pixels } satisfies LoadedImage;
  },

  // Not at once, since the frame that released it may yet draw it.
  free: (value) =>
    queueMicrotask(() => ((value as { pixels?: Closable }).pixels ?? (value as Closable)).close?.()),
};

async function download(request: FileRequest): Promise<Blob> {
  const { address } = request;
  const abort = new AbortController();
  const { signal } = abort;
  request.cancel = () => abort.abort();
  for (let tries = 0; ; tries++) {
    let transient = true;
    try {
      const response = await fetch(address, { signal });
      const { ok, status, headers } = response;
      // Many servers answer for a missing file with the site's front page.
      const isPage = headers.get('content-type')?.startsWith('text/html') && !address.includes('.html');
      if (ok && !isPage) {
        request.bytes = Number(headers.get('content-length'));
        return await response.blob();
      }
      transient = status >= 500 || status === 408 || status === 429;
      throw new Error(`the server answered ${ok ? 'with a web page' : status}`);
    } catch (error) {
      if (!transient || signal.aborted || tries === BACK_OFF.length) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, BACK_OFF[tries]));
  }
}
