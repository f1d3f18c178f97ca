import { INSTANCE_WORDS, LIGHT_WORDS, type RayScene } from '../../core/rays/index.ts';
import type { Device, GpuBuffer } from '../gpu/index.ts';
import { MOST_WORDS, Shelf, wordsIn, type Words } from './shelf.ts';

const NAMES = ['trees', 'triangles', 'vertices', 'texels', 'records'] as const;
type Name = (typeof NAMES)[number];

/** What changes most often comes last, so that the rest stays where it is. */
function contentsOf(scene: RayScene): Record<Name, readonly Words[]> {
  return {
    trees: [scene.nodes, scene.top],
    triangles: [scene.triangles],
    vertices: [scene.vertices],
    texels: [scene.texels, scene.opacity],
    records: [scene.materials, scene.maps, scene.lights, scene.instances],
  };
}

/** The first buffer that the scene would overfill. */
export function overfilledBy(scene: RayScene): Name | undefined {
  const contents = contentsOf(scene);
  return NAMES.find((name) => wordsIn(contents[name]) > MOST_WORDS);
}

/** A scene as scene.wesl reads it. */
export class SceneBuffers {
  readonly #device: Device;
  readonly #tables: GpuBuffer;
  readonly #shelves: ReadonlyMap<Name, Shelf>;

  constructor(device: Device) {
    this.#device = device;
    this.#tables = device.createBuffer({ label: 'ray tables', usage: 'uniform', size: 32 });
    this.#shelves = new Map(NAMES.map((name) => [name, new Shelf(device, `ray ${name}`)]));
  }

  /** Gives the buffers, by their names in the shader. */
  upload(scene: RayScene): Record<string, GpuBuffer> {
    const contents = contentsOf(scene);
    const resources: Record<string, GpuBuffer> = { tables: this.#tables };
    const hold = (name: Name): number[] => {
      const shelf = this.#shelves.get(name)!;
      const starts = shelf.hold(contents[name]);
      resources[name] = shelf.buffer;
      return starts;
    };
    hold('triangles');
    hold('vertices');
    const [, top] = hold('trees');
    const [, opacity] = hold('texels');
    const rows = hold('records').map((start) => start / 4);
    const counts = [scene.lights.length / LIGHT_WORDS, scene.instances.length / INSTANCE_WORDS];
    this.#device.writeBuffer(
      this.#tables,
      0,
      Uint32Array.of(top! / 4, opacity!, ...rows.slice(1), ...counts),
    );
    return resources;
  }

  destroy(): void {
    for (const owned of [this.#tables, ...this.#shelves.values()]) owned.destroy();
  }
}
