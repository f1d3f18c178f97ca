// It is bundled before it runs, since the package leaves out `tracePicture`.
import { Matrix4, Vector3 } from 'three';
import { interleave, packIndices } from '../../../src/core/formats/index.ts';
import { evenSky, RaySceneBuilder, tracePicture } from '../../../src/core/rays/index.ts';
import { encoded } from '../truth-steps.js';
import { piecesOf } from './pieces.js';

const SAMPLES = 64;

/** RGBA bytes of the gallery after that many ticks, with every bounce of light. */
export function traceGallery(effect, { EYE, LENS, SKY, TURNING }, ticks, size) {
  const matrix = new Matrix4().makeRotationY(ticks * TURNING.spin).elements;
  const instances = piecesOf(effect).map(({ geometry: { attributes, index }, material }) => {
    const { count } = attributes.position;
    const [position, normal] = ['position', 'normal'].map((name) => ({
      values: attributes[name].array,
      width: 3,
    }));
    const geometry = {
      topology: 'triangle-list',
      ...interleave({ position, normal }, count),
      ...packIndices(index.array, count),
    };
    return { geometry, material, matrix };
  });
  const scene = new RaySceneBuilder().build({ instances, sky: evenSky(SKY, SKY, SKY) });
  const eye = new Vector3(...EYE);
  const pose = new Matrix4().lookAt(eye, new Vector3(), new Vector3(0, 1, 0)).setPosition(eye);
  const camera = { matrix: pose.elements, fov: LENS.fieldOfView };
  return encoded(tracePicture(scene, { width: size, height: size, samples: SAMPLES, camera }));
}
