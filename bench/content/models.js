import { deepStrictEqual, ok } from 'node:assert';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';
import { cookFile } from '../../dist/tools/cook/cook-file.js';
import { median, row } from '../support/statistics.js';

const [WARM_UP, ROUNDS] = [10, 30];
const CORPUS = process.env.TICKWRIGHT_CORPUS;
const CORPUS_ROWS = {
  'model-load-knight': 'gltf/KayKitKnight/Knight.glb',
  'model-load-fox': 'gltf/Fox/glTF-Binary/Fox.glb',
  'model-load-spheres': 'gltf/MetalRoughSpheresNoTextures/glTF-Binary/MetalRoughSpheresNoTextures.glb',
};

export async function* rows({ scratch, wanted }) {
  if (wanted('model-load')) {
    const { character } = await import('./character.js');
    const file = join(scratch, 'character.glb');
    writeFileSync(file, await character());
    yield compare('model-load', file, scratch);
  }
  for (const [name, path] of Object.entries(CORPUS_ROWS))
    if (CORPUS && wanted(name)) yield compare(name, join(CORPUS, path), scratch);
}

/** Built as it is into a game. The package leaves out what none of its entry points reaches. */
async function buildDecoder(outDir) {
  const entry = join(import.meta.dirname, '../../src/core/formats/model.ts');
  const lib = { entry, formats: ['es'], fileName: () => 'decoder.mjs' };
  await build({ configFile: false, logLevel: 'warn', build: { outDir, emptyOutDir: false, lib } });
  return import(pathToFileURL(join(outDir, 'decoder.mjs')));
}

/** Each side goes from bytes in memory to geometry, materials, skins, clips and a hierarchy. Neither decodes textures. */
async function compare(name, file, scratch) {
  const { decodeModel } = await buildDecoder(scratch);
  const { GLTFLoader } = await import('three/addons/loaders/GLTFLoader.js');
  const loader = new GLTFLoader().register(() => ({ name: 'no-textures', loadTexture: async () => null }));
  const source = new Uint8Array(readFileSync(file)).buffer;
  const { entry, read } = await cookFile(file);
  const sides = [
    () => ({
      model: decodeModel(read(entry.file)),
      data: JSON.parse(new TextDecoder().decode(read(entry.data))),
    }),
    () => loader.parseAsync(source, ''),
  ];

  const [ours, theirs] = [summarizeOurs(sides[0]()), summarizeTheirs(await sides[1]())];
  deepStrictEqual(ours.counts, theirs.counts);
  ours.sums.forEach((sum, at) =>
    ok(Math.abs(sum - theirs.sums[at]) <= sum * 1e-6, `${name}: the two sides read other numbers`),
  );

  const times = sides.map(() => []);
  for (let round = -WARM_UP; round < ROUNDS; round++) {
    for (const [side, load] of sides.entries()) {
      const start = performance.now();
      await load();
      if (round >= 0) times[side].push(performance.now() - start);
    }
  }
  return row(name, 'ms', ...times.map(median), 'three.js GLTFLoader');
}

const sum = (items, term) => items.reduce((total, item) => total + term(item), 0);
const weigh = (x, y, z) => Math.abs(x) + 2 * Math.abs(y) + 3 * Math.abs(z);

/** `drawn` has a weighed position for each corner of each primitive. */
function summarize(drawn, clips, joints) {
  const tracks = clips.flatMap((clip) => clip.tracks);
  return {
    counts: {
      corners: sum(drawn, ({ length }) => length),
      clips: clips.map(({ name }) => name),
      tracks: tracks.length,
      joints,
    },
    sums: [
      sum(drawn.flat(), Number),
      sum(tracks, ({ times, values }) => sum(times, Math.abs) + sum(values, Math.abs)),
    ],
  };
}

function summarizeOurs({ model, data }) {
  const primitives = data.entities.flatMap(({ Mesh }) =>
    Mesh ? model.meshes[Mesh.mesh ?? 0].primitives : [],
  );
  const drawn = primitives.map(({ vertices, stride, indices, indexCount }) =>
    Array.from(indices.subarray(0, indexCount), (vertex) =>
      weigh(...new Float32Array(vertices.buffer, vertices.byteOffset + vertex * stride, 3)),
    ),
  );
  return summarize(drawn, model.clips, Math.max(0, ...model.skins.map(({ joints }) => joints.length)));
}

function summarizeTheirs({ scene, animations }) {
  const meshes = scene.getObjectsByProperty('isMesh', true);
  const drawn = meshes.map(
    ({
      geometry: {
        index,
        attributes: { position },
      },
    }) =>
      Array.from({ length: (index ?? position).count }, (_, corner) => {
        const vertex = index ? index.getX(corner) : corner;
        return weigh(position.getX(vertex), position.getY(vertex), position.getZ(vertex));
      }),
  );
  return summarize(
    drawn,
    animations,
    Math.max(0, ...meshes.map(({ skeleton }) => skeleton?.bones.length ?? 0)),
  );
}
