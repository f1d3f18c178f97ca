import type { Field } from '../../field.ts';
import { remembered, type Source } from './source.ts';
import type { Views } from './views.ts';

/** `count` elements of `width` numbers, close-packed, with normalised integers already scaled. */
export interface Elements<Values = Float32Array> {
  readonly values: Values;
  readonly width: number;
  readonly count: number;
}

interface ComponentType {
  readonly size: number;
  /** The stored number that a normalised accessor reads as 1. */
  readonly one: number;
  read(view: DataView, at: number): number;
}

const UINT8: ComponentType = { size: 1, one: 255, read: (view, at) => view.getUint8(at) };
const UINT16: ComponentType = { size: 2, one: 65535, read: (view, at) => view.getUint16(at, true) };
const UINT32: ComponentType = { size: 4, one: 2 ** 32 - 1, read: (view, at) => view.getUint32(at, true) };
const INDEX_TYPES = { 5121: UINT8, 5123: UINT16, 5125: UINT32 };
const COMPONENT_TYPES: Record<number, ComponentType> = {
  ...INDEX_TYPES,
  5120: { size: 1, one: 127, read: (view, at) => view.getInt8(at) },
  5122: { size: 2, one: 32767, read: (view, at) => view.getInt16(at, true) },
  5126: { size: 4, one: 1, read: (view, at) => view.getFloat32(at, true) },
};
// Nothing that is drawn can be a MAT2 or a MAT3.
const WIDTHS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };
/** Nothing in the file backs such a count. */
const MAX_UNSTORED_ELEMENTS = 2 ** 22;

/** A file's accessors. Each is read once, when something first needs it. */
export class Accessors {
  readonly #source: Source;
  readonly #views: Views;
  readonly #floats = new Map<Field, Elements>();
  readonly #indices = new Map<Field, Elements<Uint32Array>>();

  constructor(source: Source, views: Views) {
    this.#source = source;
    this.#views = views;
  }

  /**
   * The accessor that `reference` names, which must have one of these widths.
   * `unpacked` is its data, close-packed, where that comes from a decompressor.
   */
  floats(reference: Field, widths: readonly number[], unpacked?: Uint8Array): Elements {
    const accessor = reference.pick(this.#source.list('accessors'));
    const type = accessor.get('componentType').choice(COMPONENT_TYPES);
    const width = accessor.get('type').choice(WIDTHS);
    if (!widths.includes(width))
      reference.reject(`needs ${widths.join(' or ')} numbers an element, but has ${width}.`);
    const read = (): Elements =>
      this.#tidy(accessor, type, this.#read(accessor, type, width, Float32Array, unpacked));
    return unpacked ? read() : remembered(this.#floats, accessor, read);
  }

  indices(reference: Field): Uint32Array {
    const accessor = reference.pick(this.#source.list('accessors'));
    const type = accessor.get('componentType').choice(INDEX_TYPES);
    const width = accessor.get('type').choice({ SCALAR: 1 });
    return remembered(this.#indices, accessor, () => this.#read(accessor, type, width, Uint32Array)).values;
  }

  #read<Values extends Float32Array | Uint32Array>(
    accessor: Field,
    type: ComponentType,
    width: number,
    array: new (length: number) => Values,
    unpacked?: Uint8Array,
  ): Elements<Values> {
    const size = width * type.size;
    const count = unpacked ? unpacked.length / size : accessor.get('count').count();
    const stored = accessor.get('bufferView').exists;
    const run = unpacked ? runOf(unpacked, size) : stored ? this.#locate(accessor, count, size) : undefined;
    if (!run && count > MAX_UNSTORED_ELEMENTS) {
      const problem = `an accessor with no buffer view may have ${MAX_UNSTORED_ELEMENTS} elements.`;
      accessor.get('count').reject(problem, 'Simplify the model, or split it.', 'model-too-large');
    }
    this.#source.spend(count * width * 4, accessor);
    const values = new array(count * width);
    const copy = ({ view, stride }: Run, from: number, to: number): void => {
      for (let part = 0; part < width; part++)
        values[to * width + part] = type.read(view, from * stride + part * type.size);
    };
    if (run) for (let element = 0; element < count; element++) copy(run, element, element);

    const sparse = accessor.get('sparse');
    if (sparse.exists) {
      const changes = sparse.get('count').count();
      if (changes > count) sparse.get('count').reject(`is more than the accessor's ${count}.`);
      const indexType = sparse.get('indices').get('componentType').choice(INDEX_TYPES);
      const places = this.#locate(sparse.get('indices'), changes, indexType.size);
      const replacements = this.#locate(sparse.get('values'), changes, size);
      for (let change = 0; change < changes; change++) {
        const element = indexType.read(places.view, change * places.stride);
        if (element >= count) sparse.get('indices').reject(`names element ${element} of ${count}.`);
        copy(replacements, change, element);
      }
    }
    return { values, width, count };
  }

  #locate(holder: Field, count: number, size: number): Run {
    const reference = holder.get('bufferView');
    const bytes = this.#views.bytes(reference);
    const stride = reference.pick(this.#source.list('bufferViews')).get('byteStride').count(0) || size;
    const start = holder.get('byteOffset').count(0);
    if (stride < size) holder.reject(`its elements take ${size} bytes, but lie ${stride} apart.`);
    if (count > 0 && start + (count - 1) * stride + size > bytes.length)
      holder.reject(`${count} elements don't fit in its buffer view of ${bytes.length} bytes.`);
    return runOf(bytes.subarray(start), stride);
  }

  #tidy(accessor: Field, { one }: ComponentType, elements: Elements): Elements {
    const { values } = elements;
    if (one !== 1 && accessor.get('normalized').flag())
      for (let at = 0; at < values.length; at++) values[at] = Math.max(values[at]! / one, -1);
    let broken = false;
    for (let at = 0; at < values.length; at++) {
      if (Number.isFinite(values[at])) continue;
      values[at] = 0;
      broken = true;
    }
    if (broken)
      this.#source.job.warn(`Accessor ${accessor.index} holds NaN or an infinity, which is read as 0.`);
    return elements;
  }
}

/** Elements that start `stride` bytes apart. */
interface Run {
  readonly view: DataView;
  readonly stride: number;
}

function runOf({ buffer, byteOffset, length }: Uint8Array, stride: number): Run {
  return { view: new DataView(buffer, byteOffset, length), stride };
}
