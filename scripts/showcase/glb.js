// Writes one mesh, with its skin and its clips if it has any, as binary glTF.

const WIDTHS = { SCALAR: 1, VEC3: 3, VEC4: 4, MAT4: 16 };
const FLOAT = 5126;
const UNSIGNED_SHORT = 5123;

const aligned = (bytes, filler) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, filler)]);
const words = (...numbers) => Buffer.from(Uint32Array.from(numbers).buffer);

/** `bones` have a `name`, a `parent` and a rest position `at` in the model's space. The first is the root. */
export function glbOf({ bones = [], mesh, clips = [], roughnessFactor = 0.8 }) {
  const [accessors, bufferViews, parts] = [[], [], []];
  let byteOffset = 0;
  function accessor(type, numbers, componentType = FLOAT) {
    const data = (componentType === FLOAT ? Float32Array : Uint16Array).from(numbers);
    const width = WIDTHS[type];
    const extreme = (pick) =>
      Array.from({ length: width }, (_, axis) => pick(...data.filter((__, i) => i % width === axis)));
    const bufferView = bufferViews.push({ buffer: 0, byteOffset, byteLength: data.byteLength }) - 1;
    parts.push(aligned(Buffer.from(data.buffer), 0));
    byteOffset += parts.at(-1).length;
    const range = width <= 3 && { min: extreme(Math.min), max: extreme(Math.max) };
    return accessors.push({ bufferView, type, componentType, count: data.length / width, ...range }) - 1;
  }

  const nodeOf = (name) => bones.findIndex((bone) => bone.name === name);
  const nodes = bones.map(({ name, parent, at }) => {
    const children = bones.filter((bone) => bone.parent === name).map((bone) => nodeOf(bone.name));
    const translation = at.map((value, axis) => value - (bones[nodeOf(parent)]?.at[axis] ?? 0));
    return { name, translation, ...(children.length > 0 && { children }) };
  });
  const unbind = bones.flatMap(({ at: [x, y, z] }) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1]);
  const isSkinned = bones.length > 0;
  const attributes = {
    POSITION: accessor('VEC3', mesh.positions),
    NORMAL: accessor('VEC3', mesh.normals),
    COLOR_0: accessor('VEC3', mesh.colors),
    ...(isSkinned && {
      JOINTS_0: accessor('VEC4', mesh.joints, UNSIGNED_SHORT),
      WEIGHTS_0: accessor('VEC4', mesh.weights),
    }),
  };
  const indices = accessor('SCALAR', mesh.indices, UNSIGNED_SHORT);
  const skins = isSkinned && [{ joints: [...bones.keys()], inverseBindMatrices: accessor('MAT4', unbind) }];
  const animations = clips.map(({ name, times, tracks }) => {
    const input = accessor('SCALAR', times);
    return {
      name,
      channels: tracks.map(({ bone, path }, sampler) => ({ sampler, target: { node: nodeOf(bone), path } })),
      samplers: tracks.map(({ path, values }) => ({
        input,
        output: accessor(path === 'rotation' ? 'VEC4' : 'VEC3', values),
      })),
    };
  });

  const document = {
    asset: { version: '2.0' },
    scene: 0,
    scenes: [{ nodes: isSkinned ? [0, nodes.length] : [0] }],
    nodes: [...nodes, { name: 'body', mesh: 0, ...(isSkinned && { skin: 0 }) }],
    meshes: [{ primitives: [{ attributes, indices, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { metallicFactor: 0, roughnessFactor } }],
    ...(isSkinned && { skins, animations }),
    accessors,
    bufferViews,
    buffers: [{ byteLength: byteOffset }],
  };
  const chunk = (tag, bytes) => Buffer.concat([words(bytes.length), Buffer.from(tag), bytes]);
  const body = Buffer.concat([
    chunk('JSON', aligned(Buffer.from(JSON.stringify(document)), ' ')),
    chunk('BIN\0', Buffer.concat(parts)),
  ]);
  return Buffer.concat([Buffer.from('glTF'), words(2, 12 + body.length), body]);
}
