import {
  floatToHalf,
  type BakedBox,
  type BakedReflection,
  type BakedVolume,
} from '../../core/formats/index.ts';
import type { Device, Texture } from '../gpu/index.ts';

/** The widest that every device allows. zones.wesl has it too. */
const WIDTH = 2048;

/** Where a box's texels start. A volume's follow each other from the start of a row, and a reflection's are a tile. */
export interface Spot {
  readonly x: number;
  readonly y: number;
}

/** One texture with all the baked light that is in use, since the mesh shader has few to spare. */
export class Atlas {
  readonly texture: Texture;
  /** A box that the device has no room for has none. */
  readonly spots: ReadonlyMap<BakedBox, Spot>;

  constructor(device: Device, volumes: readonly BakedVolume[], reflections: readonly BakedReflection[]) {
    const spots = new Map<BakedBox, Spot>();
    const shelf = { x: WIDTH, y: 0 };
    let height = 0;
    const takeRows = (rows: number): boolean =>
      height + rows <= device.limits.textureSize && (height += rows) > 0;
    for (const volume of volumes) {
      const y = height;
      if (takeRows(rowsOf(volume))) spots.set(volume, { x: 0, y });
    }
    for (const reflection of reflections.toSorted((one, other) => sideOf(other) - sideOf(one))) {
      const side = sideOf(reflection);
      if (shelf.x + 1.5 * side > WIDTH) {
        if (!takeRows(side)) continue;
        shelf.x = 0;
        shelf.y = height - side;
      }
      spots.set(reflection, { ...shelf });
      shelf.x += 1.5 * side;
    }

    this.spots = spots;
    this.texture = device.createTexture({
      label: 'baked light',
      format: 'rgba16float',
      width: WIDTH,
      height: height || 1,
    });
    for (const volume of volumes)
      if (spots.has(volume))
        device.writeTexture(this.texture, texelsOf(volume), {
          ...spots.get(volume)!,
          width: WIDTH,
          height: rowsOf(volume),
        });
    for (const reflection of reflections) if (spots.has(reflection)) this.#write(device, reflection);
  }

  /** The smaller levels go down the right of the first. */
  #write(device: Device, reflection: BakedReflection): void {
    const { x, y } = this.spots.get(reflection)!;
    const side = sideOf(reflection);
    reflection.levels.forEach((texels, level) => {
      const width = side >> level;
      const corner = level === 0 ? { x, y } : { x: x + side, y: y + side - 2 * width };
      device.writeTexture(this.texture, texels, { ...corner, width, height: width });
    });
  }
}

export function sideOf({ levels }: BakedReflection): number {
  return Math.sqrt(levels[0]!.length / 4);
}

/** In texels, counted along the rows of the atlas. */
export function startsOf({ probes }: BakedVolume, { y }: Spot): [probes: number, bricks: number] {
  return [y * WIDTH, y * WIDTH + probes.length / 4];
}

function rowsOf({ probes, bricks, steps }: BakedVolume): number {
  return Math.ceil((probes.length / 4 + (bricks.length / (steps + 1) ** 2) * steps ** 2) / WIDTH);
}

/** A texel holds the four points at the corners of one square of a brick's layer, so that a pixel reads two and not eight. */
function texelsOf(volume: BakedVolume): Uint16Array {
  const { probes, bricks, steps } = volume;
  const side = steps + 1;
  const halves = Uint16Array.from({ length: 256 }, (_, mask) => floatToHalf(mask));
  const texels = new Uint16Array(4 * WIDTH * rowsOf(volume));
  texels.set(probes);
  let at = probes.length;
  for (let layer = 0; layer < bricks.length; layer += side * side)
    for (let row = 0; row < steps; row++)
      for (let point = layer + row * side, end = point + steps; point < end; point++) {
        texels[at++] = halves[bricks[point]!]!;
        texels[at++] = halves[bricks[point + 1]!]!;
        texels[at++] = halves[bricks[point + side]!]!;
        texels[at++] = halves[bricks[point + side + 1]!]!;
      }
  return texels;
}
