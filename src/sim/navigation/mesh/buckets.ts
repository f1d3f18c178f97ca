/** Finds shapes by where they lie on the ground: a grid over X and Z, with a list for each square. */
export class Buckets {
  readonly size: number;
  readonly columns: number;
  readonly rows: number;
  /** A square's items are those from its first to the next square's, in ascending order. */
  readonly firsts: Int32Array;
  readonly items: Int32Array;
  readonly #left: number;
  readonly #back: number;

  /** `boxes` has each shape's least x and z, and then its greatest. */
  constructor(boxes: Float64Array) {
    let [left, back, right, front] = boxes.length > 0 ? boxes : [0, 0, 0, 0];
    let area = 0;
    for (let at = 0; at < boxes.length; at += 4) {
      left = Math.min(left!, boxes[at]!);
      back = Math.min(back!, boxes[at + 1]!);
      right = Math.max(right!, boxes[at + 2]!);
      front = Math.max(front!, boxes[at + 3]!);
      area += (boxes[at + 2]! - boxes[at]!) * (boxes[at + 3]! - boxes[at + 1]!);
    }
    const [width, depth, count] = [right! - left!, front! - back!, boxes.length / 4];
    // About as many squares as shapes, and a few squares to a shape.
    this.size = Math.max(Math.sqrt(Math.max(width * depth, area) / count), (width + depth) / count) || 1;
    this.#left = left!;
    this.#back = back!;
    this.columns = Math.floor(width / this.size) + 1;
    this.rows = Math.floor(depth / this.size) + 1;

    const firsts = (this.firsts = new Int32Array(this.columns * this.rows + 1));
    this.#eachPlace(boxes, (square) => firsts[square]!++);
    for (let square = 1; square < firsts.length; square++) firsts[square]! += firsts[square - 1]!;
    const items = (this.items = new Int32Array(firsts.at(-1)!));
    this.#eachPlace(boxes, (square, item) => (items[--firsts[square]!] = item));
  }

  /** The nearest column, for a place outside. */
  columnOf(x: number): number {
    return Math.max(0, Math.min(this.columns - 1, Math.floor((x - this.#left) / this.size)));
  }

  rowOf(z: number): number {
    return Math.max(0, Math.min(this.rows - 1, Math.floor((z - this.#back) / this.size)));
  }

  #eachPlace(boxes: Float64Array, visit: (square: number, item: number) => void): void {
    for (let at = boxes.length - 4; at >= 0; at -= 4) {
      const [first, last] = [this.columnOf(boxes[at]!), this.columnOf(boxes[at + 2]!)];
      for (let row = this.rowOf(boxes[at + 1]!); row <= this.rowOf(boxes[at + 3]!); row++)
        for (let column = first; column <= last; column++) visit(row * this.columns + column, at / 4);
    }
  }
}

/** What `Buckets` takes, for shapes that are given by their corners. */
export function boxesOf(
  shapes: readonly (readonly { readonly x: number; readonly z: number }[])[],
): Float64Array {
  const boxes = new Float64Array(4 * shapes.length);
  shapes.forEach((corners, shape) => {
    const xs = corners.map(({ x }) => x);
    const zs = corners.map(({ z }) => z);
    boxes.set([Math.min(...xs), Math.min(...zs), Math.max(...xs), Math.max(...zs)], 4 * shape);
  });
  return boxes;
}
