import {
  ACESFilmicToneMapping,
  AgXToneMapping,
  AnimationMixer,
  Box3,
  EquirectangularReflectionMapping,
  HalfFloatType,
  LinearMipmapLinearFilter,
  NeutralToneMapping,
  PerspectiveCamera,
  Scene,
  ShaderChunk,
  Vector3,
  WebGLRenderer,
} from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { HDRLoader } from 'three/addons/loaders/HDRLoader.js';
import { addCanvas } from '../meshes/page.js';
import { memo } from '../support/memo.js';

const TONE_MAPS = { neutral: NeutralToneMapping, agx: AgXToneMapping, aces: ACESFilmicToneMapping };
const FIELD_OF_VIEW = Math.PI / 6;
/** Tickwright's default, which leaves alone a sampler that asks for the nearest texel. */
const ANISOTROPY = 8;

const eachMaterial = (spoil) => (shown) => shown.materials.forEach(spoil);
/** Faults that an engine could have, with which the suite tests its own tolerances. */
const MISTAKES = {
  exposure: () => (renderer.toneMappingExposure = 1.1),
  time: ({ mixer }) => mixer.update(1 / 30),
  range: ({ scene }) => scene.traverse((light) => light.isPointLight && (light.distance = 0)),
  roughness: eachMaterial((material) => (material.roughness **= 2)),
  normals: eachMaterial(({ normalScale }) => (normalScale.y *= -1)),
  cutoff: eachMaterial((material) => (material.alphaTest &&= 0.5)),
  rotation: eachMaterial(({ map }) => map?.matrix.rotate(0.1)),
  weights: ({ scene }) =>
    scene.traverse(({ morphTargetInfluences: weights }) => weights?.forEach((_, at) => (weights[at] *= 0.8))),
  colors: eachMaterial((material) => Object.assign(material, { vertexColors: false, needsUpdate: true })),
  emission: eachMaterial((material) => (material.emissiveIntensity = 1)),
  clearcoat: eachMaterial((material) => (material.clearcoat &&= 0)),
  sheen: eachMaterial((material) => (material.sheen &&= 0)),
  thickness: eachMaterial((material) => (material.thickness &&= material.thickness / 2)),
  film: eachMaterial((material) => (material.iridescenceThicknessMaximum *= 0.9)),
  grain: eachMaterial((material) => (material.anisotropyRotation *= -1)),
};

// With a half-float buffer it blends in linear light and then tone-maps, as Tickwright does.
const renderer = new WebGLRenderer({
  canvas: addCanvas(innerWidth),
  alpha: true,
  outputBufferType: HalfFloatType,
});
const once = memo();

async function loadPanorama(name) {
  const texture = await new HDRLoader().loadAsync(`${name}.hdr`);
  return Object.assign(texture, { mapping: EquirectangularReflectionMapping });
}

/** Swaps three.js's own falloffs for those that `KHR_lights_punctual` recommends. */
function useKhronosFalloffs(shader) {
  const lights = ShaderChunk.lights_pars_begin
    .replace('distanceFalloff *= pow2(', 'distanceFalloff *= (')
    .replace(
      'smoothstep( coneCosine, penumbraCosine, angleCosine )',
      'pow2( saturate( ( angleCosine - coneCosine ) / ( penumbraCosine - coneCosine ) ) )',
    );
  shader.fragmentShader = shader.fragmentShader.replace('#include <lights_pars_begin>', lights);
}

/** As near as shows the whole of the model's box, and then `zoom` times nearer. */
function cameraFor(model, { angle, zoom }) {
  const box = new Box3().setFromObject(model, true);
  const [target, size] = [box.getCenter(new Vector3()), box.getSize(new Vector3())];
  const [yaw, pitch] = angle.map((degrees) => (degrees * Math.PI) / 180);
  const camera = new PerspectiveCamera((FIELD_OF_VIEW * 180) / Math.PI, 1);
  camera.rotation.set(-pitch, yaw, 0, 'YXZ');
  const toCamera = camera.quaternion.clone().invert();
  const distances = Array.from({ length: 8 }, (_, bits) => {
    const corner = new Vector3(bits & 1, (bits >> 1) & 1, bits >> 2).subScalar(0.5).multiply(size);
    const { x, y, z } = corner.applyQuaternion(toCamera);
    return z + (1.05 * Math.max(Math.abs(x), Math.abs(y))) / Math.tan(FIELD_OF_VIEW / 2);
  });
  const distance = Math.max(...distances) / zoom;
  camera.position.copy(target);
  Object.assign(camera.translateZ(distance), { near: distance / 10, far: distance * 10 });
  camera.updateProjectionMatrix();
  const { position, near, far } = camera;
  const viewpoint = { position: { ...position }, lookAt: { ...target }, near, far };
  return { camera, viewpoint: { ...viewpoint, fieldOfView: FIELD_OF_VIEW } };
}

/** Gives the viewpoint, and PNGs in base 64: the `picture`, a `cutout` with no background, and the `mistaken` picture. */
globalThis.drawCase = async (shown) => {
  const { name, environment, toneMap, clip, time, mistake } = shown;
  const { scene: model, animations } = await new GLTFLoader().loadAsync(`${name}/model.gltf`);
  const scene = new Scene().add(model);
  const materials = new Set(model.getObjectsByProperty('isMesh', true).map(({ material }) => material));
  for (const material of materials)
    for (const value of Object.values(material))
      if (value?.minFilter === LinearMipmapLinearFilter) value.anisotropy = ANISOTROPY;
  if (shown.khronosFalloffs) for (const material of materials) material.onBeforeCompile = useKhronosFalloffs;
  const mixer = new AnimationMixer(model);
  if (clip) mixer.clipAction(animations.find((each) => each.name === clip)).play();
  mixer.update(time ?? 0);
  scene.updateMatrixWorld();
  scene.environment = environment && (await once(environment, () => loadPanorama(environment)));
  Object.assign(renderer, { toneMapping: TONE_MAPS[toneMap], toneMappingExposure: 1 });

  const { camera, viewpoint } = cameraFor(model, shown);
  function draw(backgroundAlpha) {
    scene.background = backgroundAlpha ? scene.environment : null;
    renderer.setClearColor(0, backgroundAlpha);
    renderer.render(scene, camera);
    return renderer.domElement.toDataURL().split(',')[1];
  }
  const [cutout, picture] = [draw(0), draw(1)];
  if (shown.coarseness > 0) return { viewpoint, picture, cutout };
  MISTAKES[mistake]({ scene, materials, mixer });
  return { viewpoint, picture, cutout, mistaken: draw(1) };
};
