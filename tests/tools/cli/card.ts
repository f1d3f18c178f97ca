import { Gltf } from '../cook/models/support.ts';

const unlit = (pbrMetallicRoughness) => ({ pbrMetallicRoughness, extensions: { KHR_materials_unlit: {} } });

/**
 * An unlit square of 2 m that faces +Z and shows an image beside it, or in its variant `<b>blue</b>` that colour.
 * The clip `leave` takes it out of sight of the camera `front`.
 */
export function card(image, baseColorFactor) {
  const gltf = new Gltf();
  const attributes = { TEXCOORD_0: gltf.accessor('VEC2', [0, 1, 1, 1, 1, 0, 0, 0]) };
  gltf.draw({
    positions: [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0],
    indices: gltf.accessor('SCALAR', new Uint16Array([0, 1, 2, 0, 2, 3])),
    attributes,
    material: 0,
    extensions: { KHR_materials_variants: { mappings: [{ material: 1, variants: [0] }] } },
  });
  gltf.json.nodes.push({ name: 'front', camera: 0, translation: [0, 0, 5] });
  const sampler = {
    input: gltf.accessor('SCALAR', [0, 1]),
    output: gltf.accessor('VEC3', [0, 0, 0, 4, 0, 0]),
  };
  return gltf
    .with({
      materials: [
        unlit({ baseColorTexture: { index: 0 }, baseColorFactor }),
        unlit({ baseColorFactor: [0, 0, 1, 1] }),
      ],
      textures: [{ source: 0 }],
      images: [{ uri: image }],
      cameras: [{ type: 'orthographic', orthographic: { xmag: 2, ymag: 2, znear: 1, zfar: 9 } }],
      animations: [
        {
          name: 'leave',
          samplers: [sampler],
          channels: [{ sampler: 0, target: { node: 0, path: 'translation' } }],
        },
      ],
      extensions: { KHR_materials_variants: { variants: [{ name: '<b>blue</b>' }] } },
    })
    .text();
}

/** The colour of a picture at fractions of its size. */
export function colorAt({ width, height, data }, x = 0.5, y = 0.5) {
  const at = (Math.floor(y * height) * width + Math.floor(x * width)) * 4;
  return `#${Buffer.from(data.subarray(at, at + 4)).toString('hex')}`;
}
