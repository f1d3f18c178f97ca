import sharp from 'sharp';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { mean } from '../support/statistics.js';
import { SCENES } from './three/scenes.js';

/** In metres, and for each number of a matrix's axes. Engines differ in how they approximate a slerp. */
const POSE_TOLERANCE = 0.01;
/** Pictures are compared in squares of this many pixels, since no two engines lay out a shadow's texels alike. */
const BLOCK = 4;

/** Runs in the page. */
export const inspect = () => ({
  ticks: globalThis.driver.ticks(),
  matrices: globalThis.drawnMatrices?.(),
  poses: globalThis.drawnPoses?.(),
});

/** The matrices after that many ticks, by three.js with no renderer. */
export async function expectedMatrices(game, files, ticks) {
  const loader = new GLTFLoader().register(() => ({ name: 'no-textures', loadTexture: async () => null }));
  const load = (file) => loader.parseAsync(new Uint8Array(files.get(file)).buffer, '');
  const { scene, swarm, update, matrices } = await SCENES[game](load);
  while (swarm.ticks < ticks) {
    swarm.step();
    update();
  }
  scene.updateMatrixWorld();
  return matrices();
}

function matrixOf({ x, y, z, rotation, scale }) {
  const turn = new Quaternion(rotation.x, rotation.y, rotation.z, rotation.w);
  return new Matrix4().compose(new Vector3(x, y, z), turn, scale).elements;
}

export function checkPoses(side, { poses, matrices = poses.map(matrixOf) }, expected) {
  if (matrices.length !== expected.length)
    throw new Error(`${side} has ${matrices.length} poses, and should have ${expected.length}`);
  const wrong = expected.findIndex((matrix, nth) =>
    matrix.some((value, at) => !(Math.abs(value - matrices[nth][at]) <= POSE_TOLERANCE)),
  );
  if (wrong >= 0)
    throw new Error(`${side}: pose ${wrong} is\n${matrices[wrong]}\nand should be\n${expected[wrong]}`);
}

/** The mean difference of a channel, out of 255. */
export async function pictureDifference(pictures, size) {
  const [first, second] = await Promise.all(
    pictures.map((picture) =>
      sharp(picture)
        .removeAlpha()
        .resize(size / BLOCK)
        .raw()
        .toBuffer(),
    ),
  );
  return mean(Array.from(first, (value, at) => Math.abs(value - second[at])));
}
