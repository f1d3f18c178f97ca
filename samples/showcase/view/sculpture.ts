import { Color, Geometry, Mat4, Quat, shapeGeometry, TAU, Vec3 } from 'tickwright';

export interface Form {
  readonly positions: readonly number[];
  readonly indices: readonly number[];
}

export interface Placing extends Partial<Vec3> {
  readonly rotation?: Quat;
  readonly size?: readonly [x: number, y: number, z: number];
  /** Multiplies the colour. */
  readonly shade?: number;
}

export const BOX: Form = shapeGeometry('box');

/** Turns an outline about Y, as a lathe does. It is a radius and a height for each point, from the bottom up. */
export function turned(sides: number, ...outline: (readonly [radius: number, y: number])[]): Form {
  const positions: number[] = [];
  const indices: number[] = [];
  for (const [row, [radius, y]] of outline.entries()) {
    for (let side = 0; side < sides; side++) {
      const angle = ((side + 0.5) / sides) * TAU;
      positions.push(radius * Math.sin(angle), y, radius * Math.cos(angle));
      const [here, next] = [row * sides + side, row * sides + ((side + 1) % sides)];
      if (row > 0) indices.push(here - sides, next - sides, next, here - sides, next, here);
    }
  }
  return { positions, indices };
}

/** A flat ring about Y. */
export function hoop(sides: number, radius: number, width: number, height: number): Form {
  const [inner, y] = [radius - width, height / 2];
  return turned(sides, [inner, -y], [radius, -y], [radius, y], [inner, y], [inner, -y]);
}

const ROD = turned(5, [1, 0], [1, 1], [0, 1]);

/** Gathers painted forms into one `Geometry`, so that a whole building is one entity. */
export class Sculpture {
  readonly #positions: number[] = [];
  readonly #colors: number[] = [];
  readonly #indices: number[] = [];

  /** Its faces share their vertices, so the engine gives it rounded normals. */
  smooth(form: Form, color: string, placing: Placing = {}): this {
    const { x = 0, y = 0, z = 0, rotation = Quat.create(), size = [1, 1, 1], shade = 1 } = placing;
    const matrix = Mat4.compose({ x, y, z }, rotation, Vec3.create(...size));
    const { r, g, b } = Color.toLinear(Color.parse(color));
    const first = this.#positions.length / 3;
    for (const index of form.indices) this.#indices.push(first + index);
    for (let i = 0; i < form.positions.length; i += 3) {
      const point = Mat4.transformPoint(matrix, Vec3.create(...form.positions.slice(i, i + 3)));
      this.#positions.push(point.x, point.y, point.z);
      this.#colors.push(r * shade, g * shade, b * shade);
    }
    return this;
  }

  faceted(form: Form, color: string, placing?: Placing): this {
    const positions = form.indices.flatMap((index) => form.positions.slice(index * 3, index * 3 + 3));
    return this.smooth({ positions, indices: [...form.indices.keys()] }, color, placing);
  }

  rod(from: Vec3, to: Vec3, radius: number, color: string): this {
    const rotation = Quat.between({ x: 0, y: 1, z: 0 }, Vec3.direction(from, to));
    return this.smooth(ROD, color, { ...from, rotation, size: [radius, Vec3.distance(from, to), radius] });
  }

  geometry() {
    return Geometry({ positions: this.#positions, colors: this.#colors, indices: this.#indices });
  }
}
