export {
  cellAt,
  cellCenter,
  CHUNK_SIDE,
  decodeChunk,
  encodeChunk,
  FLIP_DIAGONAL,
  FLIP_X,
  FLIP_Y,
  project,
  tileCorner,
  tileImage,
  TURN_120,
} from './map.ts';
export { decodeEnvironment, decodeModel, PACKED } from './model.ts';
export type { PackedHeader, PackedKind } from './model.ts';
export { compile, isAuthorable } from './scene/compile.ts';
export type { Nested } from './scene/compile.ts';
export type { AssetCheck } from './scene/file-intake.ts';
export { OVERRIDABLE_KEYS, RESERVED_KEYS } from './scene/format.ts';
export type { AuthoredEntity, EntityChanges, EntityList, LevelList, TuningData } from './scene/format.ts';
export { nestingComplaint, placedProblem, refuseMistakes, sizeComplaint } from './scene/mistakes.ts';
export type { Complaint, Mistake } from './scene/mistakes.ts';
export { overlay, REFERENCE_BIAS } from './scene/template.ts';
export type { Part, Template, TemplateNode } from './scene/template.ts';
export { acceptTuning, tuningKindName } from './scene/tuning.ts';
