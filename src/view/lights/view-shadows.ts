import { USES_LAMPS } from '#mode';
import type { Viewpoint } from '../cameras/index.ts';
import type { BindGroup, Device } from '../gpu/index.ts';
import { LampShadows } from './lamp-shadows.ts';
import { SunShadow } from './sun-shadow.ts';

/** The shadow maps that one camera keeps from frame to frame. */
export class ViewShadows {
  readonly sun: SunShadow;
  readonly lamps: LampShadows | undefined;
  /** The last in which it was used. */
  frame = -1;
  group: BindGroup | undefined;
  /** The textures that `group` holds. */
  bound: readonly unknown[] = [];
  readonly #first: Viewpoint;
  #layers: number;

  constructor(device: Device, viewpoint: Viewpoint) {
    this.sun = new SunShadow(device);
    this.lamps = USES_LAMPS ? new LampShadows(device) : undefined;
    this.#first = viewpoint;
    this.#layers = viewpoint.layers;
  }

  /** Viewpoints are made anew each frame, so this is a guess. A wrong one only means drawing maps again. */
  isFor({ pictureOf, order, player }: Viewpoint): boolean {
    const first = this.#first;
    return pictureOf?.entity === first.pictureOf?.entity && order === first.order && player === first.player;
  }

  /** Casters report only the last frame's changes, so maps that sat a frame out are stale. */
  use(frame: number, layers: number): void {
    if (this.frame !== frame - 1 || layers !== this.#layers) {
      this.sun.forget();
      this.lamps?.forget();
    }
    this.frame = frame;
    this.#layers = layers;
  }

  destroy(): void {
    this.group?.destroy();
    this.sun.release();
    this.lamps?.release();
  }
}
