import { USES_STENCIL } from '#mode';
import type {
  Blend,
  Pipeline,
  PipelineDescriptor,
  StencilFace,
  StencilState,
  VertexAttribute,
  VertexLayout,
} from '../pipeline.ts';
import { vertexFormatParts } from '../shared/formats.ts';
import {
  BLEND_FACTORS,
  BLEND_OPERATIONS,
  COMPARES,
  type Gl,
  STENCIL_OPERATIONS,
  TOPOLOGIES,
} from './constants.ts';
import type { Program } from './programs.ts';
import type { GlState, Part, Setting } from './state.ts';

export interface GlAttribute {
  readonly location: number;
  readonly offset: number;
  readonly components: number;
  readonly type: number;
  readonly isInteger: boolean;
  readonly isNormalized: boolean;
}

export interface GlSlot {
  readonly stride: number;
  readonly isInstanced: boolean;
  readonly attributes: readonly GlAttribute[];
}

export interface PipelineParts {
  readonly program: Program;
  readonly mode: number;
  readonly slots: readonly GlSlot[];
  /** Equal where the slots are. */
  readonly layout: string;
  readonly hasInstancedSlot: boolean;
  readonly settings: readonly Setting[];
}

export type GlPipeline = Pipeline & PipelineParts;

function setting(part: Part, value: unknown, apply: () => void): Setting {
  return { part, key: Symbol.for(JSON.stringify([value])), apply };
}

/** Works out every constant ahead, so that switching to a pipeline only compares and calls. */
export function pipelineParts(
  state: GlState,
  program: Program,
  descriptor: Omit<PipelineDescriptor, 'shader'>,
): PipelineParts {
  const { gl } = state;
  const {
    vertexLayouts = [],
    blend,
    depth,
    stencil,
    cull = 'none',
    frontFace = 'ccw',
    topology = 'triangle-list',
  } = descriptor;
  const { bias = 0, biasSlopeScale = 0 } = depth ?? {};
  const slots = vertexLayouts.map((layout) => slotOf(gl, layout));
  const settings = [
    ...maskSettings(gl, descriptor.colorMask, depth?.write, stencil?.writeMask),
    setting('blending', !!blend, () => state.enable(gl.BLEND, !!blend)),
    ...(blend ? [setting('blend', blend, () => applyBlend(gl, blend))] : []),
    setting('cull', cull !== 'none', () => state.enable(gl.CULL_FACE, cull !== 'none')),
    // Shaders flip Y to put the first row at the top, which reverses every triangle.
    setting('frontFace', frontFace, () => gl.frontFace(frontFace === 'ccw' ? gl.CW : gl.CCW)),
    setting('cullFace', cull === 'front', () => gl.cullFace(cull === 'front' ? gl.FRONT : gl.BACK)),
  ];
  // With nothing to test against, these make no difference, so they are left as the next frame will want them.
  if (descriptor.depthFormat)
    settings.push(
      setting('depth', depth?.compare, () => {
        state.enable(gl.DEPTH_TEST, !!depth);
        if (depth) gl.depthFunc(gl[COMPARES[depth.compare]]);
      }),
      setting('bias', [bias, biasSlopeScale], () => {
        state.enable(gl.POLYGON_OFFSET_FILL, bias !== 0 || biasSlopeScale !== 0);
        gl.polygonOffset(biasSlopeScale, bias);
      }),
      ...(USES_STENCIL ? [setting('stencil', stencil, () => applyStencil(state, stencil))] : []),
    );
  return {
    program,
    mode: gl[TOPOLOGIES[topology]],
    slots,
    layout: JSON.stringify(vertexLayouts),
    hasInstancedSlot: slots.some((slot) => slot.isInstanced),
    settings,
  };
}

/** The defaults let everything be written, as a clear needs. */
export function maskSettings(gl: Gl, color = 15, depth = true, stencil = 255): Setting[] {
  return [
    setting('colorMask', color, () =>
      gl.colorMask(!!(color & 1), !!(color & 2), !!(color & 4), !!(color & 8)),
    ),
    setting('depthMask', depth, () => gl.depthMask(depth)),
    ...(USES_STENCIL ? [setting('stencilMask', stencil, () => gl.stencilMask(stencil))] : []),
  ];
}

function slotOf(gl: Gl, { stride, step, attributes }: VertexLayout): GlSlot {
  return {
    stride,
    isInstanced: step === 'instance',
    attributes: attributes.map((each) => attributeOf(gl, each)),
  };
}

function attributeOf(gl: Gl, { location, format, offset }: VertexAttribute): GlAttribute {
  const { kind, bits, components } = vertexFormatParts(format);
  const signed = bits === 8 ? gl.BYTE : bits === 16 ? gl.SHORT : gl.INT;
  // Each unsigned type's constant follows its signed twin's.
  const whole = bits === 10 ? gl.UNSIGNED_INT_2_10_10_10_REV : signed + (kind[0] === 'u' ? 1 : 0);
  const type = kind !== 'float' ? whole : bits === 16 ? gl.HALF_FLOAT : gl.FLOAT;
  return {
    location,
    offset,
    components,
    type,
    isInteger: kind.endsWith('int'),
    isNormalized: kind.endsWith('norm'),
  };
}

function applyBlend(gl: Gl, { color, alpha }: Blend): void {
  gl.blendEquationSeparate(
    gl[BLEND_OPERATIONS[color.operation ?? 'add']],
    gl[BLEND_OPERATIONS[alpha.operation ?? 'add']],
  );
  gl.blendFuncSeparate(
    gl[BLEND_FACTORS[color.srcFactor]],
    gl[BLEND_FACTORS[color.dstFactor]],
    gl[BLEND_FACTORS[alpha.srcFactor]],
    gl[BLEND_FACTORS[alpha.dstFactor]],
  );
}

function applyStencil(state: GlState, stencil: StencilState | undefined): void {
  const { gl } = state;
  state.enable(gl.STENCIL_TEST, !!stencil);
  if (!stencil) return;
  applyStencilFace(state, gl.FRONT, stencil, stencil.readMask);
  applyStencilFace(state, gl.BACK, stencil.back ?? stencil, stencil.readMask);
}

function applyStencilFace(
  { gl, stencilReference }: GlState,
  side: number,
  face: StencilFace,
  readMask = 255,
): void {
  const { compare = 'always', failOp = 'keep', depthFailOp = 'keep', passOp = 'keep' } = face;
  gl.stencilFuncSeparate(side, gl[COMPARES[compare]], stencilReference, readMask);
  gl.stencilOpSeparate(
    side,
    gl[STENCIL_OPERATIONS[failOp]],
    gl[STENCIL_OPERATIONS[depthFailOp]],
    gl[STENCIL_OPERATIONS[passOp]],
  );
}
