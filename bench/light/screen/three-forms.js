// The ways in which three.js documents each effect. Each gives the node that a render pipeline shows.
import { denoise } from 'three/addons/tsl/display/DenoiseNode.js';
import { depthAwareBlur } from 'three/addons/tsl/display/depthAwareBlur.js';
import { ao } from 'three/addons/tsl/display/GTAONode.js';
import { reprojectedBeauty } from 'three/addons/tsl/display/ReprojectedBeautyNode.js';
import { ssao } from 'three/addons/tsl/display/SSAONode.js';
import { ssr } from 'three/addons/tsl/display/SSRNode.js';
import * as tsl from 'three/tsl';
import { RedFormat, UnsignedByteType } from 'three/webgpu';
import { OCCLUSION, REFLECTIONS, SIZE, SKY } from '../../games/gallery/rules/workload.ts';

const { metalness, mrt, normalView, pass, roughness, rtt, screenUV, vec2, vec3, vec4 } = tsl;

function prepassOf(scene, camera, outputs) {
  const prepass = pass(scene, camera);
  prepass.transparent = false;
  prepass.setMRT(mrt(outputs));
  return prepass;
}

const occluded = (find) => (scene, camera) => {
  const prepass = prepassOf(scene, camera, { output: normalView });
  const openness = find(prepass.getTextureNode('depth'), prepass.getTextureNode(), camera);
  const lit = pass(scene, camera);
  lit.contextNode = tsl.builtinAOContext(openness.sample(screenUV).r);
  return lit;
};

function sized(node) {
  node.radius.value = OCCLUSION.radius;
  node.resolutionScale = OCCLUSION.resolution;
  return node.getTextureNode();
}

function blurred(source, depth, camera) {
  const target = { resolutionScale: OCCLUSION.resolution, type: UnsignedByteType, format: RedFormat };
  const texel = 1 / (SIZE * OCCLUSION.resolution);
  const blur = (input, step) =>
    rtt(depthAwareBlur(input, depth, step, camera, 2, OCCLUSION.radius), null, null, target);
  return blur(blur(source, vec2(texel, 0)), vec2(0, texel));
}

/** `quality` is the share of a ray's pixels that it visits. The default is 0.5, and its docs ask for the least that will do. */
function reflectionsOf(color, source, camera, quality) {
  const surface = source.getTextureNode('surface');
  source.getTexture('surface').type = UnsignedByteType;
  const node = ssr(color, source.getTextureNode('depth'), source.getTextureNode('normal'), {
    camera,
    metalnessNode: source.getTextureNode('normal').a,
    roughnessNode: surface.a,
    binaryRefine: quality < 0.5,
  });
  node.resolutionScale = REFLECTIONS.resolution;
  node.maxDistance.value = REFLECTIONS.distance;
  node.thickness.value = REFLECTIONS.thickness;
  node.quality.value = quality;
  return node;
}

const SURFACE = { normal: vec4(normalView, metalness), surface: vec4(tsl.diffuseColor.rgb, roughness) };

/** It draws the meshes once, and then swaps the sky for what is found, which is cheap only because the sky is even. */
const afterScene = (quality) => (scene, camera) => {
  const lit = pass(scene, camera);
  lit.setMRT(mrt({ output: tsl.output, ...SURFACE }));
  const color = lit.getTextureNode('output');
  const found = reflectionsOf(color, lit, camera, quality);
  const change = lit.getTextureNode('surface').rgb.mul(found.rgb.sub(found.a.mul(SKY)));
  return vec4(color.rgb.add(change), 1);
};

/** It traces the previous frame, and the materials shade what it finds. */
function inMaterials(scene, camera) {
  const prepass = prepassOf(scene, camera, { ...SURFACE, velocity: vec3(tsl.velocity, tsl.velocityViewZ) });
  const lit = pass(scene, camera);
  const found = reflectionsOf(reprojectedBeauty(lit, prepass), prepass, camera, 0.5);
  lit.contextNode = tsl.builtinIndirectSpecularContext(found.getTextureNode().sample(screenUV));
  return lit;
}

export const FORMS = {
  'GTAO, blurred': occluded((depth, normal, camera) =>
    blurred(sized(ao(depth, normal, camera)), depth, camera),
  ),
  'GTAO, denoised': occluded((depth, normal, camera) =>
    denoise(sized(ao(depth, normal, camera)), { depth, normal, camera }).getTextureNode(),
  ),
  SSAO: occluded((depth, normal, camera) => sized(ssao(depth, normal, camera))),
  SSR: afterScene(0.5),
  'SSR, coarse': afterScene(0.15),
  'SSR, in materials': inMaterials,
};
