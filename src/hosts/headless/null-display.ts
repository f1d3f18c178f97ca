import { readFile } from 'node:fs/promises';
import type { AssetHandle } from '../../core/assets/index.ts';
import type { Log } from '../../core/log/index.ts';
import type { Game, Project } from '../../runtime/game/index.ts';
import { loadAssets, type AssetReader } from '../../runtime/loading/index.ts';
import type { Rules } from '../../sim/simulation/index.ts';
import type { Size } from '../../view/cameras/index.ts';
import { Devices } from '../../view/devices/index.ts';
import type { CompiledShader } from '../../view/gpu/index.ts';
import { createNullDevice, type NullDevice } from '../../view/gpu/null/index.ts';
import { loadRenderShaders, type LoadedImage } from '../../view/render/index.ts';
import { present, type Presentation, type View } from '../../view/screens/index.ts';

/** A game's view on the back end that records what it is asked, with devices that a test feeds. */
export interface NullDisplay extends Presentation {
  readonly device: NullDevice;
  readonly devices: Devices;
}

/** No pixel is ever computed, so images are blank and need no decoder. */
const READER: AssetReader<LoadedImage, CompiledShader> = {
  image: (_, entry) => Promise.resolve({ entry, pixels: new Uint8Array(entry.width * entry.height * 4) }),
  shader: async (address) => JSON.parse(await readFile(new URL(address), 'utf8')) as CompiledShader,
};

export async function openNullDisplay(
  game: Game,
  project: Project<Rules, View>,
  canvas: Size,
  log: Log,
): Promise<NullDisplay> {
  const assets = new Map<AssetHandle, LoadedImage | CompiledShader>();
  const [view, shaders] = await Promise.all([
    project.view?.(),
    loadRenderShaders('null'),
    loadAssets(project, READER, assets),
  ]);
  const device = createNullDevice({ canvas });
  const devices = new Devices();
  return {
    device,
    devices,
    ...present(project.rules.actions, { view, game, device, shaders, devices, assets, log }),
  };
}
