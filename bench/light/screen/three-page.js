import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { HDRLoader } from 'three/addons/loaders/HDRLoader.js';
import {
  EquirectangularReflectionMapping,
  PerspectiveCamera,
  RenderPipeline,
  Scene,
  WebGPURenderer,
} from 'three/webgpu';
import { EYE, LENS, SIZE, TURNING } from '../../games/gallery/rules/workload.ts';
import { addCanvas, play, sceneName } from '../../meshes/page.js';
import { Swarm } from '../../meshes/swarm.js';
import { FORMS } from './three-forms.js';

const forceWebGL = new URLSearchParams(location.search).get('backend') === 'webgl2';
const renderer = new WebGPURenderer({ canvas: addCanvas(SIZE), forceWebGL });
await renderer.init();
const { scene: gallery } = await new GLTFLoader().loadAsync('gallery.glb');
const scene = new Scene().add(gallery);
const sky = await new HDRLoader().loadAsync('sky.hdr');
sky.mapping = EquirectangularReflectionMapping;
scene.environment = scene.background = sky;
const camera = new PerspectiveCamera((LENS.fieldOfView * 180) / Math.PI, 1, LENS.near, LENS.far);
camera.position.set(...EYE);
camera.lookAt(0, 0, 0);
const pipeline = new RenderPipeline(renderer, FORMS[sceneName()](scene, camera));

const swarm = new Swarm([TURNING]);
play(swarm, () => {
  gallery.rotation.y = swarm.angle[0];
  pipeline.render();
});
