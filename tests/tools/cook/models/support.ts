import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { decodeEnvironment, decodeModel } from '../../../../src/core/formats/index.ts';
import { MODEL_IMPORTERS } from '../../../../src/tools/cook/models/importers.ts';
import { CORPUS } from '../../../support/projects.ts';

const TYPES = {
  Int8Array: 5120,
  Uint8Array: 5121,
  Int16Array: 5122,
  Uint16Array: 5123,
  Uint32Array: 5125,
  Float32Array: 5126,
};
export const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 1, 0];

/** Builds a glTF file. Its lists start empty, and a test sets any other part of `json` itself. */
export class Gltf {
  json = { asset: { version: '2.0' }, accessors: [], bufferViews: [], meshes: [], nodes: [] };
  #binary = Buffer.alloc(0);

  view(data, more = {}) {
    const bytes = Buffer.from(data.buffer, data.byteOffset, data.byteLength);
    const view = { buffer: 0, byteOffset: this.#binary.length, byteLength: bytes.length, ...more };
    this.#binary = Buffer.concat([this.#binary, bytes, Buffer.alloc(-bytes.length & 3)]);
    return this.json.bufferViews.push(view) - 1;
  }

  accessor(type, values, more = {}) {
    const data = Array.isArray(values) ? new Float32Array(values) : values;
    const count = data.length / { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 }[type];
    const componentType = TYPES[data.constructor.name];
    return this.json.accessors.push({ bufferView: this.view(data), type, count, componentType, ...more }) - 1;
  }

  /** Adds a mesh of one primitive, and a node that draws it. */
  draw({ attributes, positions = TRIANGLE, ...primitive } = {}, node = {}) {
    const all = { POSITION: this.accessor('VEC3', positions), ...attributes };
    const mesh = this.json.meshes.push({ primitives: [{ attributes: all, ...primitive }] }) - 1;
    this.json.nodes.push({ mesh, ...node });
    return this;
  }

  with(parts) {
    Object.assign(this.json, parts);
    return this;
  }

  text() {
    const uri = `data:application/octet-stream;base64,${this.#binary.toString('base64')}`;
    return JSON.stringify({ ...this.json, buffers: [{ uri, byteLength: this.#binary.length }] }, null, 1);
  }

  binary() {
    const words = (...values) => Buffer.from(new Uint32Array(values).buffer);
    const text = Buffer.from(
      JSON.stringify({ ...this.json, buffers: [{ byteLength: this.#binary.length }] }),
    );
    const json = Buffer.concat([text, Buffer.alloc(-text.length & 3, ' ')]);
    const chunks = Buffer.concat([
      words(json.length, 0x4e4f534a),
      json,
      words(this.#binary.length, 0x4e4942),
      this.#binary,
    ]);
    return Buffer.concat([words(0x46546c67, 2, chunks.length + 12), chunks]);
  }
}

/** Cooks a file that refers to no others, without touching the disk. */
export async function cookBytes(path, bytes, settings = { scene: null, size: 16 }) {
  const [files, facts, warnings] = [[], {}, []];
  const importer = MODEL_IMPORTERS.find(({ extensions }) => extensions.some((one) => path.endsWith(one)));
  const entry = await importer.cook({
    path,
    bytes: Buffer.from(bytes),
    settings,
    assetAt: () => 'thing',
    emit: (_, data) => files.push(data) - 1,
    report: (more) => Object.assign(facts, more),
    warn: (message) => warnings.push(message),
  });
  const file = files[entry.file];
  if (entry.kind === 'environment') return { ...decodeEnvironment(file), facts, warnings };
  const model = decodeModel(file);
  const data = JSON.parse(files[entry.data]);
  return { entry, file, facts, warnings, model, data, primitive: model.meshes[0]?.primitives[0] };
}

export const cookGltf = (gltf, settings) => cookBytes('thing.gltf', gltf.text(), settings);

const READERS = {
  float32: ['getFloat32', 4, 1],
  snorm16: ['getInt16', 2, 32767],
  unorm16: ['getUint16', 2, 65535],
  uint16: ['getUint16', 2, 1],
};

/** What a GPU would read of an attribute at each corner that is drawn. */
export function corners({ vertices, stride, attributes, indices, indexCount }, name) {
  const { format, offset } = attributes.find((attribute) => attribute.name === name);
  const [scalar, width] = format.split('x');
  const [read, size, one] = READERS[scalar];
  const view = new DataView(vertices.buffer, vertices.byteOffset, vertices.length);
  return Array.from(indices.subarray(0, indexCount), (vertex) =>
    Array.from(
      { length: Number(width) },
      (_, part) => view[read](vertex * stride + offset + part * size, true) / one,
    ),
  );
}

/** To three places, and with no −0. */
export const rounded = (value) =>
  typeof value === 'number' ? Math.round(value * 1000) / 1000 + 0 : Array.from(value, rounded);

export function corpusFiles(folder, pattern) {
  if (!CORPUS) return [];
  return readdirSync(join(CORPUS, folder), { recursive: true })
    .filter((path) => pattern.test(path))
    .map((path) => [path, join(CORPUS, folder, path)]);
}

/** A model with one of most things. */
export function everything() {
  const gltf = new Gltf();
  const attributes = {
    TEXCOORD_0: gltf.accessor('VEC2', [0, 0, 1, 0, 0, 1]),
    JOINTS_0: gltf.accessor('VEC4', new Uint8Array([0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0])),
    WEIGHTS_0: gltf.accessor('VEC4', [0.5, 0.5, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0]),
  };
  const targets = [{ POSITION: gltf.accessor('VEC3', [0, 0, 0, 0, 0, 0, 0, 0, 1]) }];
  const indices = gltf.accessor('SCALAR', new Uint16Array([0, 1, 2]));
  gltf.draw({ attributes, targets, indices, material: 0 }, { name: 'body', skin: 0, weights: [0.5] });
  const instances = { attributes: { TRANSLATION: gltf.accessor('VEC3', [1, 0, 0, 2, 0, 0]) } };
  gltf.draw({}, { extensions: { EXT_mesh_gpu_instancing: instances } });
  const light = (number) => ({ extensions: { KHR_lights_punctual: { light: number } } });
  gltf.json.nodes.push(
    { name: 'hip', children: [3], translation: [0, 1, 0], ...light(0) },
    { name: 'knee', camera: 0, ...light(1) },
    { camera: 1, ...light(2) },
  );
  const sampler = {
    input: gltf.accessor('SCALAR', [0, 2]),
    output: gltf.accessor('VEC3', [0, 0, 0, 1, 1, 1]),
  };
  return gltf.with({
    scenes: [{ nodes: [0, 1, 2, 4] }],
    skins: [{ joints: [2, 3] }],
    materials: [{ extensions: { KHR_materials_anisotropy: { anisotropyStrength: 0.5 } } }],
    animations: [
      { name: 'walk', samplers: [sampler], channels: [{ sampler: 0, target: { node: 3, path: 'scale' } }] },
    ],
    cameras: [
      { type: 'perspective', perspective: { yfov: 0.5, znear: 0.25 } },
      { type: 'orthographic', orthographic: { xmag: 4, ymag: 2, znear: 0, zfar: 9 } },
    ],
    extensions: {
      KHR_lights_punctual: {
        lights: [
          { type: 'directional', intensity: 3 },
          { type: 'point', color: [1, 0.5, 0], range: 7 },
          { type: 'spot', spot: { innerConeAngle: 0.25 } },
        ],
      },
    },
  });
}
