import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { decodeModel } from '../../../../src/core/formats/index.ts';
import { encodeKtx2 } from '../../../../src/tools/cook/images/basis.ts';
import { cookFile } from '../../../../src/tools/cook/index.ts';
import { plain, scratchProject } from '../../../support/projects.ts';
import { cookGltf, corners, Gltf, rounded } from './support.ts';

const png = await plain(4, 2).png().toBuffer();
const dataUri = (bytes) => `data:image/png;base64,${bytes.toString('base64')}`;

/** A triangle that faces +Z, with the top of the image upwards in the first UV set and mirrored in the second. */
function textured(material, parts) {
  const gltf = new Gltf();
  const attributes = {
    TEXCOORD_0: gltf.accessor('VEC2', [0, 1, 1, 1, 0, 0]),
    TEXCOORD_1: gltf.accessor('VEC2', [1, 1, 0, 1, 1, 0]),
  };
  const images = [{ uri: dataUri(png) }];
  return gltf
    .draw({ attributes, material: 0 })
    .with({ materials: [material], textures: [{ source: 0 }], images, ...parts });
}
const materialOf = async (...parts) => (await cookGltf(textured(...parts))).model.materials[0];
const GLOWING = { emissiveTexture: { index: 0 } };

describe('materials', () => {
  test('have defaults, and a primitive without one takes the last', async () => {
    const { model, primitive } = await cookGltf(
      new Gltf().draw().with({ materials: [{ alphaMode: 'MASK' }] }),
    );
    expect(model.materials.map(({ alphaMode }) => alphaMode)).toEqual(['mask', 'opaque']);
    expect(model.materials[primitive.material]).toMatchObject({
      baseColor: [1, 1, 1, 1],
      metallic: 1,
      ior: 1.5,
      textures: {},
    });
  });

  test.each([
    [
      'anisotropy',
      { anisotropyStrength: 0.5, anisotropyRotation: 2 },
      { anisotropy: 0.5, anisotropyRotation: 2 },
    ],
    [
      'clearcoat',
      { clearcoatFactor: 1, clearcoatNormalTexture: { index: 0, scale: 3 } },
      { clearcoat: 1, clearcoatNormalScale: 3 },
    ],
    ['diffuse_transmission', { diffuseTransmissionFactor: 0.5 }, { diffuseTransmission: 0.5 }],
    ['dispersion', { dispersion: 2 }, { dispersion: 2 }],
    ['emissive_strength', { emissiveStrength: 8 }, { emissiveStrength: 8 }],
    ['ior', { ior: 1.33 }, { ior: 1.33 }],
    [
      'iridescence',
      { iridescenceFactor: 1, iridescenceThicknessTexture: { index: 0 } },
      { iridescence: 1, textures: { iridescenceThickness: { srgb: false } } },
    ],
    [
      'pbrSpecularGlossiness',
      { glossinessFactor: 0.75, diffuseTexture: { index: 0 } },
      { roughness: 0.25, metallic: 0, textures: { baseColor: { srgb: true } } },
    ],
    [
      'sheen',
      { sheenColorFactor: [1, 0, 0], sheenColorTexture: { index: 0 } },
      { sheenColor: [1, 0, 0], textures: { sheenColor: { srgb: true } } },
    ],
    [
      'specular',
      { specularFactor: 0.5, specularColorFactor: [2, 1, 1] },
      { specular: 0.5, specularColor: [2, 1, 1] },
    ],
    ['transmission', { transmissionFactor: 1 }, { transmission: 1 }],
    ['unlit', {}, { unlit: true }],
    ['volume', { thicknessFactor: 2, attenuationDistance: 3 }, { thickness: 2, attenuationDistance: 3 }],
  ])('read KHR_materials_%s', async (layer, given, expected) => {
    const name = `KHR_materials_${layer}`;
    expect(await materialOf({ extensions: { [name]: given } }, { extensionsRequired: [name] })).toMatchObject(
      expected,
    );
  });

  test('have samplers, and transforms that may choose the UV set', async () => {
    const KHR_texture_transform = { offset: [5, 6], rotation: Math.PI / 2, scale: [2, 3], texCoord: 1 };
    const { textures } = await materialOf(
      { emissiveTexture: { index: 0, extensions: { KHR_texture_transform } } },
      {
        textures: [{ source: 0, sampler: 0 }],
        samplers: [{ magFilter: 9728, minFilter: 9729, wrapS: 33648 }],
      },
    );
    const sampler = {
      magFilter: 'nearest',
      minFilter: 'linear',
      mipmapFilter: null,
      wrapU: 'mirror-repeat',
      wrapV: 'repeat',
    };
    expect(textures.emissive).toMatchObject({ uvSet: 1, sampler });
    expect(rounded(textures.emissive.transform)).toEqual([0, -2, 3, 0, 5, 6]);
  });

  test.each([
    [0, [1, 0, 0, 1]],
    [1, [-1, 0, 0, -1]],
  ])('with a normal map on UV set %i get tangents that follow it', async (texCoord, tangent) => {
    const { primitive } = await cookGltf(textured({ normalTexture: { index: 0, texCoord } }));
    expect(rounded(corners(primitive, 'tangent'))).toEqual([tangent, tangent, tangent]);
  });

  test('get tangents for a variant that needs them, and otherwise none', async () => {
    const gltf = textured(
      {},
      { extensions: { KHR_materials_variants: { variants: [{ name: 'new' }, { name: 'worn' }] } } },
    );
    const names = ({ primitive }) => primitive.attributes.map(({ name }) => name);
    expect(names(await cookGltf(gltf))).not.toContain('tangent');
    gltf.json.materials.push({ normalTexture: { index: 0 } });
    gltf.json.meshes[0].primitives[0].extensions = {
      KHR_materials_variants: { mappings: [{ material: 1, variants: [1] }] },
    };
    const cooked = await cookGltf(gltf);
    expect(names(cooked)).toContain('tangent');
    expect([cooked.data.variants, cooked.primitive.variants]).toEqual([['new', 'worn'], [[1, 1]]]);
  });
});

describe('images', () => {
  async function cookBeside(uri, files) {
    const root = scratchProject({
      'content/props/crate.GLTF': textured(GLOWING, { images: [{ uri }] }).text(),
      ...files,
    });
    const { entry, read } = await cookFile(join(root, 'content/props/crate.GLTF'));
    return { needs: entry.needs, image: decodeModel(read(entry.file)).images[0] };
  }

  test('in an extension are preferred, and unused ones are left out', async () => {
    const webp = await plain(8, 2).webp().toBuffer();
    const textures = [{ source: 0, extensions: { EXT_texture_webp: { source: 1 } } }];
    const { model } = await cookGltf(
      textured(GLOWING, { textures, images: [{ uri: 'gone.png' }, { uri: dataUri(webp) }] }),
    );
    expect(model.images).toEqual([{ format: 'webp', width: 8, height: 2, bytes: new Uint8Array(webp) }]);
  });

  test('in KTX2 are decoded, unless there is a fallback', async () => {
    const data = await plain(8, 4).ensureAlpha().raw().toBuffer();
    const ktx2 = Buffer.from(await encodeKtx2({ width: 8, height: 4, data }, 'uastc', false));
    const images = [{ uri: dataUri(ktx2) }, { uri: dataUri(png) }];
    const imageOf = async (source) => {
      const textures = [{ source, extensions: { KHR_texture_basisu: { source: 0 } } }];
      return (await cookGltf(textured(GLOWING, { textures, images }))).model.images[0];
    };
    const image = await imageOf(undefined);
    expect(image).toMatchObject({ format: 'png', width: 8, height: 4 });
    const decoded = await sharp(image.bytes).ensureAlpha().raw().toBuffer();
    expect(Math.max(...decoded.map((value, at) => Math.abs(value - data[at])))).toBeLessThan(3);
    expect(await imageOf(1)).toMatchObject({ width: 4 });
  });

  test.each(['../bois%20brûl%C3%A9%20100%25.png', '../bois brûlé 100%.png'])(
    'that are assets are shared, as %s',
    async (uri) => {
      const asset = 'bois brûlé 100%';
      expect(await cookBeside(uri, { [`content/${asset}.png`]: png })).toEqual({
        needs: [asset],
        image: { asset },
      });
    },
  );

  test('outside content/ are embedded', async () => {
    expect(await cookBeside('../../art/wood.png', { 'art/wood.png': png })).toMatchObject({
      needs: undefined,
      image: { width: 4 },
    });
  });

  test('keep their stored values and shape, whatever their profile and orientation', async () => {
    const tagged = await plain(4, 2).withMetadata({ orientation: 6 }).withIccProfile('p3').png().toBuffer();
    const { image } = await cookBeside('wood.png', { 'content/props/wood.png': tagged });
    expect(await sharp(image.bytes).metadata()).toMatchObject({ width: 4, height: 2, hasProfile: false });
    expect(await sharp(image.bytes).raw().toBuffer()).toEqual(
      await sharp(tagged, { ignoreIcc: true }).raw().toBuffer(),
    );
  });

  test.each(['gone.png', '../../../outside.png', 'file:///wood.png'])('at %s are refused', async (uri) => {
    await expect(cookBeside(uri)).rejects.toMatchObject({
      name: 'TickwrightError',
      message: expect.stringContaining('crate.GLTF'),
    });
  });

  test('that are damaged are refused', async () => {
    const gltf = textured(GLOWING, { images: [{ uri: dataUri(png.subarray(0, -20)) }] });
    await expect(cookGltf(gltf)).rejects.toMatchObject({
      code: 'image-invalid',
      message: expect.stringContaining('thing.gltf'),
    });
  });
});
