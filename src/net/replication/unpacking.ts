import type { Kind, StructPlace } from '../../core/ecs/index.ts';
import { lerp, lerpAngle, Quat } from '../../core/math/index.ts';
import type { Bag } from '../../core/schema/index.ts';
import type { AssetTable } from '../wire/index.ts';
import type { Directory } from './directory.ts';
import type { Ghost } from './ghost.ts';
import { ASSET, LINK, STEPS, TURN } from './parts.ts';
import { LARGE, type PlacedPart, type State } from './shape.ts';

// Scratch, good within one call.
const first: Quat = { x: 0, y: 0, z: 0, w: 1 };
const second: Quat = { x: 0, y: 0, z: 0, w: 1 };

/** Turns a sample's lanes and boxes back into what the client's columns hold. */
export class Unpacker {
  readonly #directory: Directory;
  readonly #assets: AssetTable;

  constructor(directory: Directory, assets: AssetTable) {
    this.#directory = directory;
    this.#assets = assets;
  }

  /** One number in `out` for each of the part's lanes. What is still as its content has it is exactly that. */
  lanes(ghost: Ghost, { lanes, shape }: State, part: PlacedPart, out: number[]): number[] {
    const { state, exact } = ghost.origin.initialOf(shape);
    for (let i = 0, at = part.firstLane; i < part.lanes.length; i++, at++) {
      const { sort, step } = part.lanes[i]!;
      const lane = lanes[at]!;
      if (sort === STEPS) out[i] = lane === state.lanes[at] ? exact[at]! : lane * step;
      else if (sort === LINK) out[i] = this.#directory.follow(ghost, lane) ?? 0;
      else if (sort === ASSET) out[i] = this.#assets.assetAt(lane)?.id ?? 0;
      else if (sort !== TURN) out[i] = lane;
      else {
        let isInitial = true;
        for (let k = at; k < at + 4; k++) isInitial &&= lanes[k] === state.lanes[k];
        put(isInitial ? quatAt(exact, at, first) : Quat.normalize(quatAt(lanes, at, first), first), out, i);
        i += 3;
        at += 3;
      }
    }
    return out;
  }

  /** Undefined for a large value that hasn't arrived. */
  cell(ghost: Ghost, { boxes, shape }: State, at: number): unknown {
    const cell = shape.cells[at]!;
    const value = boxes[at] === LARGE ? ghost.large?.get(cell) : boxes[at]!.value;
    return value === undefined ? undefined : this.#directory.localised(ghost, cell, value);
  }

  /** Each component as plain values, without the fields that the client isn't sent. */
  components(ghost: Ghost, state: State): Map<Kind, Bag> {
    const components = new Map<Kind, Bag>();
    for (const part of state.shape.parts) {
      const numbers = this.lanes(ghost, state, part, []);
      const gather = ({ fields }: StructPlace): Bag => {
        const values: Bag = {};
        for (const [name, place] of fields) {
          const columns: readonly { column: number }[] = place.sort === 'scalar' ? part.lanes : part.cells;
          const at = columns.findIndex(({ column }) => column === place.index);
          if (place.sort === 'struct') {
            const inner = gather(place);
            if (Object.keys(inner).length > 0) values[name] = inner;
          } else if (at >= 0) {
            const isScalar = place.sort === 'scalar';
            values[name] = isScalar
              ? place.schema.fromColumn(numbers[at]!)
              : this.cell(ghost, state, part.firstCell + at);
          }
        }
        return values;
      };
      components.set(part.kind, gather(part.kind.layout.root));
    }
    return components;
  }
}

/** Moves the continuous ones among `numbers` part of the way to `towards`. */
export function blend(
  { lanes }: PlacedPart,
  numbers: number[],
  towards: readonly number[],
  share: number,
): void {
  for (let i = 0; i < lanes.length; i++) {
    const how = lanes[i]!.blend;
    if (how === 'rotation') {
      if (!Quat.equals(quatAt(numbers, i, first), quatAt(towards, i, second)))
        put(Quat.nlerp(first, second, share, first), numbers, i);
      i += 3;
    } else if (how !== 'none' && numbers[i] !== towards[i] && Number.isFinite(towards[i]! - numbers[i]!)) {
      numbers[i] = (how === 'angle' ? lerpAngle : lerp)(numbers[i]!, towards[i]!, share);
    }
  }
}

function quatAt(numbers: ArrayLike<number>, at: number, out: Quat): Quat {
  out.x = numbers[at]!;
  out.y = numbers[at + 1]!;
  out.z = numbers[at + 2]!;
  out.w = numbers[at + 3]!;
  return out;
}

function put({ x, y, z, w }: Quat, numbers: number[], at: number): void {
  numbers[at] = x;
  numbers[at + 1] = y;
  numbers[at + 2] = z;
  numbers[at + 3] = w;
}
