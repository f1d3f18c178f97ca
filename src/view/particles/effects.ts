import { assetHandle, type AssetHandle, type Manifest } from '../../core/assets/index.ts';
import type { EffectData, EffectLayer } from '../../core/formats/index.ts';
import type { Assets } from '../features/index.ts';
import { hashOfText } from './chance.ts';

/** An emitter's file, as far as it is loaded. */
export interface Effect {
  readonly handle: AssetHandle<'emitter'>;
  readonly seed: number;
  /** Empty while it isn't loaded. An edit replaces the list. */
  layers: readonly EffectLayer[];
  /** The longest of any particle, in seconds. */
  life: number;
}

/** Parses each effect once for each time that it arrives. */
export class Effects {
  readonly #assets: Assets;
  readonly #byId: (Effect | undefined)[] = [];

  constructor(assets: Assets) {
    this.#assets = assets;
  }

  find(handle: AssetHandle<'emitter'>): Effect {
    return (this.#byId[handle.id] ??= this.#read({
      handle,
      seed: hashOfText(handle.name),
      layers: [],
      life: 0,
    }));
  }

  noteAsset({ id }: AssetHandle): void {
    if (this.#byId[id]) this.#read(this.#byId[id]);
  }

  /** In seconds: how long ago anything may have happened that a loaded effect still shows. */
  memoryOf({ assets }: Manifest): number {
    const layers = Object.entries(assets).flatMap(([name, { kind }]) =>
      kind === 'emitter' ? this.find(assetHandle(kind, name)).layers : [],
    );
    return layers.reduce((longest, layer) => Math.max(longest, lengthOf(layer, BURST_SECONDS)), 0);
  }

  #read(effect: Effect): Effect {
    const bytes = this.#assets.get(effect.handle);
    effect.layers = bytes ? (JSON.parse(new TextDecoder().decode(bytes)) as EffectData).layers : [];
    effect.life = Math.max(0, ...effect.layers.map(({ life }) => life.max));
    return effect;
  }
}

/** How long `burst` runs a layer that would go on for ever, unless it is told. */
export const BURST_SECONDS = 1;

/** Seconds from an effect's start until the layer's last particle has died, if it stops after `duration` at the latest. */
export function lengthOf(layer: EffectLayer, duration: number): number {
  const { bursts, rate, perUnit, delay, life } = layer;
  const goesOn = rate > 0 || perUnit > 0 || bursts.some(({ every }) => every > 0);
  const lastBurst = bursts.reduce((last, { at }) => Math.max(last, at), 0);
  return delay + Math.max(goesOn ? (layer.duration ?? duration) : 0, lastBurst) + life.max;
}
