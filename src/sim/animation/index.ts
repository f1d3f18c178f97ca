export { animate } from './animate.ts';
export { AnimationLayer, Animator, BoneOverride } from './animator.ts';
export { ClipEnded, ClipEvent } from './events.ts';
export { Mix, mixOf } from './mix.ts';
export type { MixClock, MixLayer } from './mix.ts';
export { restPoseOf } from './rest-pose.ts';
export type { NodePose } from './rest-pose.ts';
export { interpolateKeys, sampleTrack, widthOf } from './sampling.ts';
export type { SampledTrack } from './sampling.ts';
