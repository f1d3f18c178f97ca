import type { Color } from '../../core/math/index.ts';
import type { ScreenLayout, Shot, SolidShot } from '../cameras/index.ts';
import type { ColorAttachment, Device } from '../gpu/index.ts';
import { lightOf } from './plan.ts';
import type { Renderer, RenderStats } from './renderer.ts';

/** What a presenter needs of a renderer. */
export type Compositor = Pick<
  Renderer,
  'stages' | 'device' | 'stats' | 'draw' | 'rebuild' | 'forgetImage' | 'dispose'
>;

/** Stands in for the `Renderer` in a game that has nothing in 2D. It only gives the 3D cameras their turns. */
export class BareRenderer implements Compositor {
  readonly stages: Renderer['stages'] = [];
  device: Device;
  stats: RenderStats = { shots: 0, quads: 0, draws: 0, uploadedBytes: 0 };
  readonly #background: Readonly<Color>;

  constructor(device: Device, background: Readonly<Color>) {
    this.device = device;
    this.#background = background;
  }

  draw(_screen: ScreenLayout, cameras: readonly (Shot | SolidShot)[]): void {
    const { device } = this;
    let clear: ColorAttachment['clear'] = lightOf(this.#background);
    for (const shot of cameras) {
      if (!('draw' in shot)) continue;
      shot.draw(clear);
      clear = undefined;
    }
    if (clear) device.beginPass({ colors: [{ texture: device.canvasTexture(), clear }] }).end();
    device.present();
    this.stats = { ...this.stats, shots: cameras.length };
  }

  rebuild(device: Device): void {
    this.device = device;
  }

  forgetImage(): void {}

  dispose(): void {}
}
