import { assetHandle, type AssetHandle, type ImageEntry, type Manifest } from '../../core/assets/index.ts';
import { fail, messageOf } from '../../core/errors/index.ts';

/** A browser fails thousands of requests that are made at once. */
const LOADS_AT_ONCE = 16;

/** How a host turns the address of a cooked file into what its view draws with. */
export interface AssetReader<Image, Shader> {
  image(address: string, entry: ImageEntry): Promise<Image>;
  shader(address: string): Promise<Shader>;
}

/** Loads every asset of a manifest into `loaded`, which holds those that arrived even if one fails. */
export async function loadAssets<Image, Shader>(
  { manifest, files }: { readonly manifest: Manifest; readonly files: Readonly<Record<string, string>> },
  reader: AssetReader<Image, Shader>,
  loaded: Map<AssetHandle, Image | Shader>,
): Promise<void> {
  const waiting = Object.entries(manifest.assets).toReversed();
  async function work(): Promise<void> {
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const [name, entry] = next;
      const address = files[entry.file]!;
      try {
        const asset = await (entry.kind === 'image' ? reader.image(address, entry) : reader.shader(address));
        loaded.set(assetHandle(entry.kind, name), asset);
      } catch (cause) {
        waiting.length = 0;
        const problem = `The ${entry.kind} "${name}" could not be loaded from ${address}: ${messageOf(cause)}`;
        fail('asset-unavailable', `${problem.replace(/\.$/, '')}.`, 'Check that the whole build is served.', {
          cause,
        });
      }
    }
  }
  const results = await Promise.allSettled(Array.from({ length: LOADS_AT_ONCE }, work));
  for (const result of results) if (result.status === 'rejected') throw result.reason;
}
