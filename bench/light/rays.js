import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { NodeIO } from '@gltf-transform/core';
import { buildOurs, takeTurns } from '../support/sides.js';
import { mean, median, row } from '../support/statistics.js';
import { MESH_NAMES } from './rays/workloads.js';

const PEER = 'three-mesh-bvh';
/** For each mesh and kind of work, the peer's best of these counts. Its default is the last. */
const LEAF_SIZES = [1, 3, 10];
const KINDS = ['camera', 'scattered'];
/** From the corpus, if there is one. No tuning has seen them, and they aren't in the overall figure. */
const MODELS = ['ToyCar', 'AnisotropyBarnLamp'];

const overall = (times) => Math.exp(mean(times.map(Math.log)));

/** A model's triangles as one mesh, in a file that both sides read. */
async function writeModel(name, scratch) {
  const folder = join(process.env.TICKWRIGHT_CORPUS, 'gltf', name);
  const file = readdirSync(folder, { recursive: true }).find((path) => /\.(?:glb|gltf)$/.test(path));
  const io = new NodeIO();
  const read = await io.readAsJSON(join(folder, file));
  const document = await io.readJSON({ ...read, json: { ...read.json, extensionsUsed: [] } });
  const mesh = { positions: [], indices: [] };
  for (const node of document.getRoot().listNodes()) {
    const m = node.getWorldMatrix();
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      const points = primitive.getAttribute('POSITION');
      for (const index of primitive.getIndices().getArray())
        mesh.indices.push(mesh.positions.length / 3 + index);
      for (let vertex = 0; vertex < points.getCount(); vertex++) {
        const [x, y, z] = points.getElement(vertex, []);
        for (const at of [0, 1, 2])
          mesh.positions.push(m[at] * x + m[at + 4] * y + m[at + 8] * z + m[at + 12]);
      }
    }
  }
  writeFileSync(join(scratch, `${name}.json`), JSON.stringify(mesh));
  return join(scratch, `${name}.json`);
}

/** Ours and the peer's time for the build and each kind of ray, once both have found the same hits. */
function race(ours, mesh, peers) {
  const sizes = peers === false ? [] : LEAF_SIZES;
  const peerSides = sizes.map((size) => [join(import.meta.dirname, 'rays/peer.js'), mesh, String(size)]);
  const sides = takeTurns([[ours, mesh], ...peerSides]);
  const timesOf = (read) => {
    const [own, ...others] = sides.map((rounds) => median(rounds.map(read)));
    return [own, others.length > 0 ? Math.min(...others) : undefined];
  };
  const casts = KINDS.map((kind) => {
    const { hits, sum } = sides[0][0][kind];
    if (
      sides.some(
        ([{ [kind]: other }]) => Math.abs(other.hits - hits) > 2 || Math.abs(other.sum / sum - 1) > 1e-3,
      )
    )
      throw new Error(`${PEER} found other hits for the ${kind} rays of ${mesh}`);
    return timesOf((round) => round[kind].nanoseconds);
  });
  return { build: timesOf((round) => round.buildMilliseconds), casts };
}

function overallRow(name, unit, pairs) {
  const peer = pairs[0][1] && overall(pairs.map(([, time]) => time));
  return row(name, unit, overall(pairs.map(([time]) => time)), peer, PEER);
}

export async function* rows({ scratch, wanted, peers }) {
  if (!wanted('rays')) return;
  const ours = await buildOurs(join(import.meta.dirname, 'rays/ours.js'), scratch);
  const partsOf = (name, { casts }) =>
    KINDS.map((kind, at) => row(`rays-${name}-${kind}`, 'ns', ...casts[at], PEER));
  const results = MESH_NAMES.map((mesh) => race(ours, mesh, peers));
  yield overallRow(
    'rays',
    'ns',
    results.flatMap(({ casts }) => casts),
  );
  yield overallRow(
    'rays-build',
    'ms',
    results.map(({ build }) => build),
  );
  for (const [at, name] of MESH_NAMES.entries()) yield* partsOf(name, results[at]);
  const corpus = process.env.TICKWRIGHT_CORPUS;
  for (const name of MODELS.filter((model) => corpus && existsSync(join(corpus, 'gltf', model))))
    yield* partsOf(name, race(ours, await writeModel(name, scratch), peers));
}
