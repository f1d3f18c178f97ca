import { readFileSync } from 'node:fs';
import { readHdr } from 'hdrify';
import parseExr from 'parse-exr';
import { describe, expect, test } from 'vitest';
import { decodeEnvironment, decodeModel } from '../../../../src/core/formats/index.ts';
import { Transform3 } from '../../../../src/index.ts';
import { cookFile } from '../../../../src/tools/cook/index.ts';
import { CORPUS } from '../../../support/projects.ts';
import { pixelAt, readPicture } from './pictures.ts';
import { spawned } from './spawned.ts';
import { corpusFiles } from './support.ts';

/** From the JSON alone. */
function countsOf(file) {
  const bytes = readFileSync(file);
  const json = JSON.parse(file.endsWith('.glb') ? bytes.subarray(20, 20 + bytes.readUInt32LE(12)) : bytes);
  const sum = (items = [], count) => items.reduce((total, item) => total + count(item), 0);
  const ofPrimitive = ({ mode = 4, indices, attributes }) => {
    const { count } = json.accessors[indices ?? attributes.POSITION];
    return mode === 4 ? count / 3 : mode > 4 ? count - 2 : 0;
  };
  const ofNode = (index) => {
    const { mesh, children, extensions } = json.nodes[index];
    const [instances] = Object.values(extensions?.EXT_mesh_gpu_instancing?.attributes ?? {});
    return (
      sum(json.meshes[mesh]?.primitives, ofPrimitive) * (json.accessors[instances]?.count ?? 1) +
      sum(children, ofNode)
    );
  };
  const lengths = ['animations', 'meshes', 'materials', 'skins'].map((list) => [
    list,
    json[list]?.length ?? 0,
  ]);
  return { triangles: sum(json.scenes[json.scene ?? 0].nodes, ofNode), ...Object.fromEntries(lengths) };
}

describe.skipIf(!CORPUS)('the corpus', () => {
  test.each(corpusFiles('gltf', /\.(?:gltf|glb)$/))(
    '%s has the counts of its JSON, and spawns',
    async (_, file) => {
      const { entry, facts, warnings, read, json } = await cookFile(file);
      expect(facts).toMatchObject(countsOf(file));
      expect(warnings).toEqual([]);
      for (const { vertices, vertexCount, stride, indices } of decodeModel(read(entry.file)).meshes.flatMap(
        (mesh) => mesh.primitives,
      ))
        expect([vertices.length, indices.every((vertex) => vertex < vertexCount)]).toEqual([
          vertexCount * stride,
          true,
        ]);
      const { game } = await spawned({ entry, data: json(entry.data) });
      expect(game.count(Transform3)).toBe(facts.entities);
    },
    30_000,
  );

  test.each(corpusFiles('hdr', /\.(?:hdr|exr)$/))(
    '%s has the pixels that a library reads from it',
    async (_, file) => {
      const { entry, read } = await cookFile(file);
      const { levels, irradiance } = decodeEnvironment(read(entry.file));
      expect(levels.every((level) => level.every((bits) => bits < 0x7c00))).toBe(true);
      expect(irradiance.every(Number.isFinite)).toBe(true);
      const bytes = new Uint8Array(readFileSync(file));
      const picture = await readPicture(file, bytes);
      const isExr = file.endsWith('.exr');
      const { width, height, data } = isExr
        ? parseExr(bytes.buffer, 1015)
        : readHdr(bytes, { headerStrict: false });
      expect([entry.width, entry.height]).toEqual([width, height]);
      let worst = 0;
      for (let at = 0; at < width * height; at += 97) {
        const [x, y] = [at % width, Math.floor(at / width)];
        pixelAt(picture, x, isExr ? height - 1 - y : y)
          .slice(0, 3)
          .forEach((value, channel) => {
            worst = Math.max(worst, Math.abs(value - data[at * 4 + channel]) / (value + 0.001));
          });
      }
      // hdrify divides mantissas by 255, where Radiance divides by 256.
      expect(worst).toBeLessThan(isExr ? 1e-9 : 0.005);
    },
    30_000,
  );
});
