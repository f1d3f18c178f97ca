import type {
  ModelAttribute,
  ModelAttributeFormats,
  ModelAttributeName,
  ModelGeometry,
  ModelMorphs,
} from '../../../../core/formats/index.ts';
import { clamp } from '../../../../core/math/index.ts';
import type { Elements } from './accessors.ts';

export type Attributes = { [Name in ModelAttributeName]?: Elements };

/** In their order within a vertex. */
const FORMATS: ModelAttributeFormats = {
  position: 'float32x3',
  normal: 'snorm16x4',
  tangent: 'snorm16x4',
  uv0: 'float32x2',
  uv1: 'float32x2',
  color: 'unorm16x4',
  joints: 'uint16x4',
  weights: 'unorm16x4',
};
const NAMES = Object.keys(FORMATS) as ModelAttributeName[];

const same = (value: number): number => value;
/** `missing` is stored where the source has three numbers and the format four. */
const ENCODINGS = {
  float32x3: { array: Float32Array, width: 3, encode: same, missing: 0 },
  float32x2: { array: Float32Array, width: 2, encode: same, missing: 0 },
  snorm16x4: {
    array: Int16Array,
    width: 4,
    encode: (value: number) => Math.round(clamp(value, -1, 1) * 32767),
    missing: 0,
  },
  unorm16x4: {
    array: Uint16Array,
    width: 4,
    encode: (value: number) => Math.round(clamp(value, 0, 1) * 65535),
    missing: 65535,
  },
  uint16x4: { array: Uint16Array, width: 4, encode: same, missing: 0 },
};

export function interleave(
  sources: Attributes,
  vertexCount: number,
): Pick<ModelGeometry, 'vertices' | 'vertexCount' | 'stride' | 'attributes'> {
  const attributes: ModelAttribute[] = [];
  let stride = 0;
  for (const name of NAMES.filter((name) => sources[name])) {
    const { array, width } = ENCODINGS[FORMATS[name]];
    attributes.push({ name, format: FORMATS[name], offset: stride });
    stride += width * array.BYTES_PER_ELEMENT;
  }
  const vertices = new Uint8Array(vertexCount * stride);
  for (const { name, format, offset } of attributes) {
    const { array, width, encode, missing } = ENCODINGS[format];
    const { values, width: given } = sources[name]!;
    const target = new array(vertices.buffer);
    for (let vertex = 0; vertex < vertexCount; vertex++) {
      const start = (vertex * stride + offset) / array.BYTES_PER_ELEMENT;
      for (let part = 0; part < width; part++)
        target[start + part] = part < given ? encode(values[vertex * given + part]!) : missing;
    }
  }
  return { vertices, vertexCount, stride, attributes };
}

export function packIndices(
  list: Uint32Array,
  vertexCount: number,
): Pick<ModelGeometry, 'indices' | 'indexCount'> {
  // WebGL2 always reads the index 65,535 of a 16-bit buffer as a restart.
  if (vertexCount > 65535) return { indices: list, indexCount: list.length };
  const indices = new Uint16Array(list.length + (list.length % 2));
  indices.set(list);
  return { indices, indexCount: list.length };
}

export function morphedNames(targets: readonly Attributes[]): ModelAttributeName[] {
  return NAMES.filter((name) => targets.some((target) => target[name]));
}

export function packMorphs(targets: readonly Attributes[], vertexCount: number): ModelMorphs {
  const attributes = morphedNames(targets);
  const deltas = new Float32Array(targets.length * vertexCount * attributes.length * 4);
  targets.forEach((target, nth) => {
    attributes.forEach((name, slot) => {
      if (!target[name]) return;
      const { values, width } = target[name];
      for (let vertex = 0; vertex < vertexCount; vertex++) {
        const start = ((nth * vertexCount + vertex) * attributes.length + slot) * 4;
        for (let part = 0; part < width; part++) deltas[start + part] = values[vertex * width + part]!;
      }
    });
  });
  return { attributes, deltas };
}
