// `tickwright/view`: what a game's view needs beside the components in `tickwright`.

export type { NewRoom, RoomInfo } from './sim/authority/index.ts';
export { audioFeature, openAudio } from './view/audio/index.ts';
export type { Audio, AudioOptions, Bus, BusOptions, AudioEffect, SoundOptions } from './view/audio/index.ts';
export type { SoundPlace, PlayedSound, AudioRecording, SoundGroup, Voice } from './view/audio/index.ts';
export type { HostCamera, PointerPlane, Scaling, ScreenOptions, ScreenPoint } from './view/cameras/index.ts';
export { drawColliders2, drawColliders3, drawNavigation } from './view/colliders/index.ts';
export type { ColliderDrawing } from './view/colliders/index.ts';
export type {
  ActionMap,
  BindingConflict,
  BindingName,
  Control,
  InputDevice,
  DeviceListener,
  Devices,
  Pad,
  PadReading,
  SavedBindings,
} from './view/devices/index.ts';
export type { Feature } from './view/features/index.ts';
export type { FrameGraph, GraphPass, Target } from './view/graph/index.ts';
export { runJob } from './view/jobs/index.ts';
export type { RunJobOptions } from './sim/jobs/index.ts';
export type { ShadowSettings } from './view/lights/index.ts';
export type { DebugView } from './view/meshes/index.ts';
export { burst, burstOn, particleCount, particlesFeature } from './view/particles/index.ts';
export type { BurstOptions } from './view/particles/index.ts';
export {
  areaLightsFeature,
  finishesFeature,
  refraction,
  refractionFeature,
  terrainFeature,
} from './view/finishes/index.ts';
export type { RefractionSettings } from './view/finishes/index.ts';
export { vignette } from './view/effects/index.ts';
export type { Effect, EffectOptions, VignetteSettings } from './view/effects/index.ts';
export type { Quality } from './view/meshes/index.ts';
export { bakedLight, bakedLightFeature } from './view/probes/index.ts';
export type { BakedLightSettings } from './view/probes/index.ts';
export { ambientOcclusion } from './view/occlusion/index.ts';
export type { AmbientOcclusionSettings } from './view/occlusion/index.ts';
export { screenReflections } from './view/reflections/index.ts';
export type { ScreenReflectionSettings } from './view/reflections/index.ts';
export { depthOfField } from './view/focus/index.ts';
export type { DepthOfFieldSettings } from './view/focus/index.ts';
export { pathTracing, tracedReflections, tracedShadows } from './view/tracing/index.ts';
export type {
  PathTracingSettings,
  TracedReflectionSettings,
  TracedShadowSettings,
} from './view/tracing/index.ts';
export { shaderPass } from './view/post/index.ts';
export type {
  GamePass,
  PassContext,
  PassFunction,
  PassParams,
  PassTools,
  ToneMap,
} from './view/post/index.ts';
export type { Override } from './view/render/index.ts';
export { flyCamera, followCamera3, orbitCamera, view, view3, withFeatures } from './view/screens/index.ts';
export type {
  AssetGroup,
  Assets,
  DebugDrawing,
  DebugDrawing3,
  FlyCamera,
  FlyOptions,
  FollowCamera3,
  FollowOptions3,
  Frame,
  Frame3,
  GameFrame,
  Graphics,
  OrbitCamera,
  OrbitOptions,
  Override3,
  Picked,
  Picked3,
  Pose,
  Pose3,
  SendOptions,
  View,
  View3,
  Viewport,
} from './view/screens/index.ts';
export { followCamera2, followFeature, shakeCamera, shakeFeature } from './view/screens/index.ts';
export type { FollowCamera2, FollowOptions2, ShakeOptions } from './view/screens/index.ts';
export { localeFeature, openLocale } from './view/locale/index.ts';
export type { Locale, Translate } from './view/locale/index.ts';
export { openSystem, systemFeature, systemTwin } from './view/system/index.ts';
export type { HostSystem, Insets, OpenedFile, OpenFileOptions, SystemTwin } from './view/system/index.ts';
export { textFeature, openTypesetter } from './view/text/index.ts';
export type {
  Caret,
  Span,
  SpanStyle,
  TextBox,
  TextLayout,
  TextStyle,
  Typesetter,
} from './view/text/index.ts';
export { lights2Feature } from './view/lights2/index.ts';
export { postProcess2 } from './view/post2/index.ts';
export type { PostProcess2, PostProcess2Options } from './view/post2/index.ts';
export { meshRays, raysFeature } from './view/rays/index.ts';
export type { MeshRayHit, MeshRayOptions, MeshRays } from './view/rays/index.ts';
export { tilemapFeature } from './view/tilemap/index.ts';
export { kindOfControl } from './view/devices/index.ts';
export { openLobby } from './view/screens/index.ts';
export type {
  JoinOptions,
  Lobby,
  Online,
  OnlineStats,
  OnlineStatus,
  ServerAccess,
} from './view/screens/index.ts';
export { decals, decalsFeature } from './view/decals/index.ts';
export type { DecalSettings } from './view/decals/index.ts';
export { fogFeature, volumetricFog } from './view/fog/index.ts';
export type { VolumetricFogSettings } from './view/fog/index.ts';
export { colorGrade } from './view/grading/index.ts';
export type { ColorGradeSettings } from './view/grading/index.ts';
export { inkLines, outlines, outlinesFeature } from './view/outlines/index.ts';
export type { InkLineSettings } from './view/outlines/index.ts';
export type {
  BindGroup,
  BindGroupDescriptor,
  BufferDescriptor,
  ComputePipeline,
  ComputePipelineDescriptor,
  Device,
  Dispatch,
  GpuBuffer,
  PassDescriptor,
  Pipeline,
  PipelineDescriptor,
  RenderPass,
  Sampler,
  SamplerDescriptor,
  Texture,
  TextureDescriptor,
  TextureRegion,
} from './view/gpu/index.ts';
