import type { Log } from '../../core/log/index.ts';
import type { Game, Project } from '../../runtime/game/index.ts';
import { AssetLibrary, BundleKeeper, readFromDisk, type AssetReader } from '../../runtime/loading/index.ts';
import type { Rules } from '../../sim/simulation/index.ts';
import type { Size } from '../../view/cameras/index.ts';
import { boundActions, Devices } from '../../view/devices/index.ts';
import { loadFeatures } from '../../view/features/index.ts';
import { createNullDevice, type NullDevice } from '../../view/gpu/null/index.ts';
import { loadRenderShaders, type LoadedImage } from '../../view/render/index.ts';
import { present, type Assets, type Presentation, type View } from '../../view/screens/index.ts';

/** A game's view on the back end that records what it is asked, with devices that a test feeds. */
export interface NullDisplay extends Presentation {
  readonly device: NullDevice;
  readonly devices: Devices;
  readonly assets: Assets;
  /** @internal */
  beginFrame(this: void): void;
}

/** No pixel is ever computed, so images are blank and need no decoder. Stepping can't wait, so neither does this. */
const readerFor = (view: View | undefined): AssetReader => ({
  read(request) {
    const { address, entry, part } = request;
    if (part === 'file' && entry.kind === 'image')
      return { entry, pixels: new Uint8Array(entry.width * entry.height * 4) } satisfies LoadedImage;
    const bytes = readFromDisk(address)!;
    request.bytes = bytes.length;
    if (part === 'data') return bytes.toString();
    if (entry.kind === 'shader' || entry.kind === 'pass') return JSON.parse(bytes.toString());
    const copy = new Uint8Array(bytes);
    return view?.solids?.decode(copy, request, true) ?? copy;
  },
});

export async function openNullDisplay(
  game: Game,
  project: Project<Rules, View>,
  size: true | Size,
  log: Log,
): Promise<NullDisplay> {
  const { simulation } = game;
  const view = await project.view?.();
  const assets = new AssetLibrary(simulation.content, project.files, readerFor(view));
  const [shaders, features] = await Promise.all([
    loadRenderShaders('null'),
    loadFeatures(view?.features, { backend: 'null', assets, manifest: project.manifest }),
    view?.solids?.load('null'),
    assets.load().ready,
  ]);
  if (simulation.content.bundles.size > 0) {
    const bundles = new BundleKeeper(simulation, assets);
    game.mayStep = () => {
      const failed = bundles.missingAt(simulation.tick + 1);
      if (failed) throw failed.error;
      return true;
    };
  }
  const device = createNullDevice({ canvas: size === true ? { width: 640, height: 360 } : size });
  const devices = new Devices();
  const presentation = present(boundActions(project), {
    view,
    game,
    device,
    shaders,
    devices,
    assets,
    log,
    features,
  });
  assets.onChange = (handle) => presentation.presenter.noteAsset(handle);
  await presentation.presenter.warm();
  const beginFrame = (): void => {
    devices.beginFrame();
    presentation.presenter.tell('beginFrame');
  };
  return { device, devices, assets, beginFrame, ...presentation };
}
