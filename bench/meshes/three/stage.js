import { DirectionalLight, PerspectiveCamera, WebGLRenderer } from 'three';
import { FIELD_OF_VIEW_DEGREES, NEAR, SUN, SUN_LUX } from '../../games/meshes/rules/workload.ts';
import { addCanvas, play } from '../page.js';

/** Lights and plays a scene, and gives the renderer. */
export function show({ scene, swarm, update, matrices }, { size, eye, far, reach }) {
  const renderer = new WebGLRenderer({ canvas: addCanvas(size) });
  renderer.shadowMap.enabled = true;
  renderer.setClearColor(0, 1);
  const camera = new PerspectiveCamera(FIELD_OF_VIEW_DEGREES, 1, NEAR, far);
  camera.position.set(...eye);
  camera.lookAt(0, 0, 0);
  const sun = new DirectionalLight(0xffffff, SUN_LUX);
  sun.position.set(...SUN);
  sun.castShadow = true;
  sun.shadow.mapSize.set(size, size);
  sun.shadow.bias = (-0.01 * reach) / size;
  Object.assign(sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach });
  scene.add(sun);
  const draw = () => {
    update();
    renderer.render(scene, camera);
  };
  play(swarm, draw, matrices);
  return renderer;
}
