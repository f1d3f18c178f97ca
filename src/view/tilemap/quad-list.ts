import { Rect } from '../../core/spatial/index.ts';
import type { BindGroup, Device, GroupLayout, Texture } from '../gpu/index.ts';
import { Table } from '../render/index.ts';

/**
 * What one camera draws of one layer, which stays on the GPU until the camera nears its edge. A tile is one texel:
 * its cell's corner from the list's origin, and its look. A picture is two: the repeats that it spans, and its look.
 */
export class QuadList {
  readonly table: Table = new Table('quads');
  /** The vertex shader that reads it. */
  readonly entry: 'tile' | 'picture' | 'lone';
  /** In the layer's pixels. It lies near the camera, so 32-bit positions are exact on a map of any size. */
  readonly origin = { x: 0, y: 0 };
  /** It has all that can be seen within this, in the layer's pixels. */
  readonly covers: Rect = Rect.create();
  isStale = true;
  /** For each draw, its page and the quad that it ends before. */
  readonly runs: number[] = [];
  /** Empty unless it is y-sorted. Then each run stands at one height in the world: this many pixels above `origin`. */
  readonly heights: number[] = [];
  /** The instance that places it in this frame. */
  instance = 0;
  group: BindGroup | undefined;
  #looks: Texture | undefined;
  #quads: Texture | undefined;

  constructor(entry: QuadList['entry']) {
    this.entry = entry;
  }

  upload(device: Device, layout: GroupLayout, looks: Texture): void {
    this.table.upload(device);
    const quads = this.table.texture;
    if (this.#looks === looks && this.#quads === quads) return;
    this.group?.destroy();
    this.group = device.createBindGroup({ label: 'map', layout, resources: { looks, quads } });
    this.#looks = looks;
    this.#quads = quads;
  }

  release(): void {
    this.group?.destroy();
    this.table.release();
  }
}
