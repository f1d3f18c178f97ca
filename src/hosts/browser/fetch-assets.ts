import type { AssetReader } from '../../runtime/loading/index.ts';
import type { CompiledShader } from '../../view/gpu/index.ts';
import type { LoadedImage } from '../../view/render/index.ts';

export function fetchingReader(signal: AbortSignal): AssetReader<LoadedImage, CompiledShader> {
  async function get(address: string): Promise<Response> {
    const response = await fetch(address, { signal });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return response;
  }
  return {
    async image(address, entry) {
      const file = await (await get(address)).blob();
      return {
        entry,
        pixels: await createImageBitmap(file, { premultiplyAlpha: 'none', colorSpaceConversion: 'none' }),
      };
    },
    shader: async (address) => (await (await get(address)).json()) as CompiledShader,
  };
}
