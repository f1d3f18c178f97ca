// `tickwright`: all that a game's rules need. Nothing here touches a clock, a file or a screen.

export { asset, assetHandle } from './core/assets/index.ts';
export type { AssetHandle, AssetKind, AssetReader, BankHandle } from './core/assets/index.ts';
export {
  childOf,
  component,
  copy,
  derived,
  describeEntity,
  event,
  eventReader,
  having,
  maybe,
  Parent,
  resource,
  slotOf,
  Snapshot,
  tag,
  without,
  World,
  write,
} from './core/ecs/index.ts';
export type {
  Addition,
  Changes,
  Columns,
  Component,
  Difference,
  EventKind,
  EventReader,
  Holdable,
  Kind,
  MarkedTerm,
  Reading,
  Resource,
  Runs,
  Tag,
  Term,
  WorldOptions,
  WorldReader,
  WorldWriter,
  Writing,
} from './core/ecs/index.ts';
export { TickwrightError } from './core/errors/index.ts';
export { consoleSink, createLog, memorySink } from './core/log/index.ts';
export type { Log, LogLevel, LogOptions, LogRecord, LogSink, MemorySink } from './core/log/index.ts';
export {
  acos,
  acosh,
  asin,
  asinh,
  atan,
  atan2,
  atanh,
  cbrt,
  clamp,
  Color,
  cos,
  cosh,
  damp,
  degrees,
  ease,
  exp,
  expm1,
  hypot,
  inverseLerp,
  lerp,
  lerpAngle,
  log,
  log10,
  log1p,
  log2,
  Mat2d,
  Mat4,
  moveToward,
  noise,
  PI,
  pow,
  Quat,
  radians,
  Random,
  remap,
  sin,
  sinh,
  smoothstep,
  tan,
  tanh,
  TAU,
  Vec2,
  Vec3,
  Vec4,
  wrap,
  wrapAngle,
} from './core/math/index.ts';
export {
  blob,
  boolean,
  color,
  entity,
  float32,
  integer,
  keysOf,
  list,
  map,
  number,
  oneOf,
  optional,
  quat,
  record,
  recursive,
  string,
  struct,
  union,
  vec2,
  vec3,
  vec4,
} from './core/schema/index.ts';
export type {
  BlobType,
  ColorInit,
  Entity,
  EntityOptions,
  Fields,
  Frozen,
  InitOf,
  Inits,
  Json,
  LengthOptions,
  NumberOptions,
  Schema,
  SchemaOptions,
  SelfReference,
  Thawed,
  ValueOf,
  Values,
} from './core/schema/index.ts';
export {
  Box3,
  Circle,
  Frustum,
  Plane,
  Polygon,
  Ray2,
  Ray3,
  Rect,
  Segment,
  Sphere,
} from './core/spatial/index.ts';
export { playbackOf } from './runtime/game/index.ts';
export type { Project } from './runtime/game/index.ts';
export { actions, axis, axis2, button, command, pointer, refuse, text } from './sim/input/index.ts';
export type {
  ActionOptions,
  Actions,
  ActionSpec,
  Axis2Options,
  AxisOptions,
  ButtonOptions,
  Command,
  CommandParts,
  Input,
  Outcome,
  Refusal,
} from './sim/input/index.ts';
export {
  animate,
  AnimationLayer,
  Animator,
  BoneOverride,
  ClipEnded,
  ClipEvent,
} from './sim/animation/index.ts';
export { animatedMatrix, animatedPosition, boneOf, onBone, reparent } from './sim/animation/index.ts';
export {
  KeyframePlayer,
  keyframes,
  play,
  SpriteAnimator,
  StateEntered,
  stateMachine,
  track,
  trigger,
} from './sim/animation/index.ts';
export type {
  BlendTree,
  Easing,
  FrameRange,
  Keyframes,
  KeyframesDefinition,
  MachineDefinition,
  Playable,
  PlayOptions,
  StateMachine,
  Track,
  TrackOptions,
} from './sim/animation/index.ts';
export {
  Body2,
  castRay2,
  castRayAll2,
  castShape2,
  Character2,
  collide,
  Collider2,
  ContactBegan,
  ContactEnded,
  ContactStayed,
  Gravity2,
  Jumped,
  Landed,
  manifold2,
  moveAndSlide2,
  moveAndStop2,
  onContact,
  overlapPoint2,
  overlapShape2,
  Platformer,
  TileCollider,
  TopDown,
  touching2,
} from './sim/collision/index.ts';
export type {
  CastOptions,
  ContactSide,
  ColliderFilter,
  Geometry2,
  Hit,
  Manifold2,
  QueryShape2,
} from './sim/collision/index.ts';
export { ownedBy, Owner, ownerOf, predict, replicate } from './sim/authority/index.ts';
export type {
  Interest,
  OnlineOptions,
  OnlineRules,
  Precision,
  ReplicateOptions,
  ReplicationMark,
} from './sim/authority/index.ts';
export { online, rewind } from './sim/online/index.ts';
export type { RewindReach } from './sim/online/index.ts';
export { columnJob, job } from './sim/jobs/index.ts';
export type {
  ColumnJob,
  ColumnJobOptions,
  Job,
  JobDefinition,
  JobStats,
  RulesJob,
  StartJobOptions,
} from './sim/jobs/index.ts';
export { parseReplay } from './sim/replay/index.ts';
export type { Divergence, Playback, RecordOptions, Replay } from './sim/replay/index.ts';
export { removed, renamed, upgrade } from './sim/save/index.ts';
export type { Migration } from './sim/save/index.ts';
export { group, on, RuleError, stage, system } from './sim/schedule/index.ts';
export type { GameWorld, Outlook, System, Systems, Tick } from './sim/schedule/index.ts';
export { invariant, rules, whyRefused } from './sim/simulation/index.ts';
export type {
  EventStamp,
  Invariant,
  Rules,
  RulesDefinition,
  SimulationOptions,
  StartOptions,
  TickInput,
  TickResult,
} from './sim/simulation/index.ts';
export {
  eachWorldMatrix2,
  eachWorldMatrix3,
  teleport,
  Teleported,
  Transform2,
  Transform3,
  worldMatrix2,
  worldMatrix3,
  worldPosition2,
  worldPosition3,
} from './sim/transform/index.ts';
export {
  AreaLight,
  Camera2,
  Camera3,
  Decal,
  DirectionalLight,
  DrawGroup,
  Emitter,
  Environment,
  Fog,
  FogVolume,
  IrradianceVolume,
  NotBaked,
  ReflectionProbe,
  Hud,
  Mask,
  Mesh,
  MeshGroup,
  MeshInstance,
  Model,
  MorphWeights,
  Outline,
  PointLight,
  Shape,
  sheetOf,
  Skin,
  Sky,
  SoundListener,
  SoundSource,
  SpotLight,
  Sprite,
  SpriteShader,
} from './sim/appearance/index.ts';
export type { BlendMode, ModelData, ShapeKind, Sheet } from './sim/appearance/index.ts';
export {
  despawnGroup,
  findEntity,
  findInside,
  groupMembers,
  includeInactive,
  inScene,
  isSceneLoaded,
  loadedScenes,
  loadScene,
  mapLevel,
  onlyInactive,
  Persistent,
  restartScene,
  spawnGroup,
  spawnPrefab,
  switchScene,
  tuning,
  unloadScene,
} from './sim/scene/index.ts';
export type { MapLevel, SceneReference, Tuning } from './sim/scene/index.ts';
export { streaming, Transient, Unstreamed, Viewer } from './sim/streaming/index.ts';
export type {
  CellDraft,
  CellStage,
  GeneratedStreaming,
  JobStreaming,
  SceneStreaming,
  Streaming,
  StreamingOptions,
  StreamingStats,
} from './sim/streaming/index.ts';
export {
  ImageLayer,
  LevelBackground,
  MapObject,
  objectOf,
  readLevel,
  readMap,
  readTiles,
  tileGeometry,
  TileLayer,
  TileObject,
  writeTiles,
} from './sim/tilemap/index.ts';
export type {
  LayerReference,
  LevelReference,
  MapArea,
  MapData,
  MapLayerData,
  MapLevelData,
  MapObjectData,
  MapProperties,
  MapShape,
  MapTileset,
  PartReference,
  Tile,
  TileChoice,
  TileGeometry,
  TileGeometryOptions,
  TileGrid,
  TileOutline,
  TilePatch,
  TileSolid,
  TileWriter,
} from './sim/tilemap/index.ts';
export type { SheetData, SheetTag, SliceKey } from './core/assets/index.ts';
export { Geometry, Material, paramsOf, shapeGeometry } from './sim/appearance/index.ts';
export type { MaterialHandle, ShapeGeometry } from './sim/appearance/index.ts';
export { AmbientLight2, DirectionalLight2, PointLight2, ShadowCaster2 } from './sim/appearance/index.ts';
export { Text } from './sim/appearance/index.ts';
export type { TextAlign, TextDirection } from './sim/appearance/index.ts';
export type { InkHandle, StringsHandle } from './core/assets/index.ts';
export type { Noise, NoiseOptions } from './core/math/index.ts';
export { hasTimeScales, hitStop, dtOf, TimeScale, WorldTime } from './sim/timers/index.ts';
export { runTimers, stopTweens, timer, tween, TweenEnded } from './sim/timers/index.ts';
export type { EasingName, Timed, Timer, TimerDefinition, TweenOptions } from './sim/timers/index.ts';
export { script, sequence, SequenceEnded, sequenceStep } from './sim/script/index.ts';
export type {
  MoveStep,
  Script,
  ScriptHooks,
  Sequence,
  Step,
  StepHooks,
  StepList,
  Steps,
  TweenStep,
} from './sim/script/index.ts';
export {
  breadthFirst,
  eachInReach,
  fieldOfView,
  findPath,
  floodFill,
  flowField,
  flowStep,
  goTo,
  gridDistance,
  gridOfTiles,
  lineOfSight,
  NavAgent,
  NavArrived,
  NavBlocked,
  navigate,
  Navigation,
  NavSurface,
  placeGrid,
  prepareGrid,
  readNavMesh,
} from './sim/navigation/index.ts';
export type {
  Cell,
  FlowOptions,
  Grid,
  GridPath,
  GridShape,
  NavMesh,
  NavPath,
  PathOptions,
  PlacedGrid,
  PlaceOptions,
  PreparedGrid,
  FloodOptions,
  TileGridOptions,
} from './sim/navigation/index.ts';

// Scenes and models may hold it, whether or not a game steps it. The rest is in 'tickwright/physics3'.
export { Collider3 } from './sim/physics/index.ts';
export { groundOf, Terrain } from './sim/terrain/index.ts';
export type { Ground, GroundHit, GroundPoint } from './sim/terrain/index.ts';
