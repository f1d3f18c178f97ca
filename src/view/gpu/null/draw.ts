import { fail, suggest } from '../../../core/errors/index.ts';
import type { IndexFormat, Pipeline, VertexFormat } from '../pipeline.ts';
import type { GpuBuffer } from '../resources.ts';
import type { DataLayout } from '../shader.ts';
import { halfToFloat } from '../../../core/formats/index.ts';
import { vertexFormatParts } from '../shared/formats.ts';
import { renderStages } from '../shared/stages.ts';
import type { RecordedBinding, Rectangle } from './records.ts';

export interface HeldBuffer {
  readonly buffer: GpuBuffer;
  /** As at the draw, from the bound offset on. */
  readonly contents: DataView;
}

export interface DrawState {
  readonly pipeline: Pipeline;
  /** By the names in the bind groups' layouts. */
  readonly bindings: Readonly<Record<string, RecordedBinding>>;
  readonly vertexBuffers: readonly HeldBuffer[];
  readonly indexBuffer: (HeldBuffer & { readonly format: IndexFormat }) | undefined;
  readonly viewport: Rectangle;
  readonly scissor: Rectangle;
  readonly stencilReference: number;
  /** Of vertices, or of indices if there is an index buffer. */
  readonly count: number;
  readonly first: number;
  readonly baseVertex: number;
  readonly instanceCount: number;
  readonly firstInstance: number;
}

export type ShaderValue = number | ShaderValue[] | { [member: string]: ShaderValue };

/** A draw, with the means to read what its shader would have seen. */
export interface RecordedDraw extends DrawState {
  /** The vertices drawn, in order, after indexing. */
  vertices(): number[];
  /** A vertex input's values: one for each instance drawn, or for each of `vertices()`. */
  attribute(name: string): number[][];
  /** A uniform as numbers, arrays and objects. A matrix is its columns end to end. */
  uniform(name: string): ShaderValue;
}

export function recordDraw(state: DrawState): RecordedDraw {
  const { pipeline, bindings, vertexBuffers, indexBuffer, count, first, baseVertex } = state;

  function vertices(): number[] {
    if (!indexBuffer) return run(first, count);
    const { contents, format } = indexBuffer;
    const bits = format === 'uint16' ? 16 : 32;
    return run(first, count).map((at) => baseVertex + readInteger(contents, (at * bits) / 8, bits, false));
  }

  function attribute(name: string): number[][] {
    const { inputs = [] } = renderStages(pipeline.descriptor)[0];
    const input = inputs.find((each) => each.name === name);
    for (const [slot, { stride, step, attributes }] of (pipeline.descriptor.vertexLayouts ?? []).entries()) {
      const fed = attributes.find(({ location }) => location === input?.location);
      if (!fed) continue;
      const elements = step === 'instance' ? run(state.firstInstance, state.instanceCount) : vertices();
      return elements.map((at) =>
        readAttribute(vertexBuffers[slot]!.contents, at * stride + fed.offset, fed.format),
      );
    }
    return fail(
      'gpu-binding',
      `"${pipeline.label}" has no input "${name}".`,
      suggest(
        name,
        inputs.map((each) => each.name),
      ),
    );
  }

  function uniform(name: string): ShaderValue {
    const { binding, contents } = bindings[name] ?? {};
    if (binding?.kind === 'uniform' && contents) return readValue(contents, 0, binding.layout);
    return fail(
      'gpu-binding',
      `"${pipeline.label}" has no uniform "${name}".`,
      suggest(name, Object.keys(bindings)),
    );
  }

  return { ...state, vertices, attribute, uniform };
}

function run(first: number, count: number): number[] {
  return Array.from({ length: count }, (_, index) => first + index);
}

function readInteger(view: DataView, at: number, bits: number, signed: boolean): number {
  if (bits === 8) return signed ? view.getInt8(at) : view.getUint8(at);
  if (bits === 16) return signed ? view.getInt16(at, true) : view.getUint16(at, true);
  return signed ? view.getInt32(at, true) : view.getUint32(at, true);
}

function readAttribute(view: DataView, start: number, format: VertexFormat): number[] {
  const { kind, bits, components } = vertexFormatParts(format);
  return run(0, components).map((index) => {
    if (bits === 10) return ((view.getUint32(start, true) >>> (index * 10)) & 1023) / (index < 3 ? 1023 : 3);
    const at = start + (index * bits) / 8;
    if (kind === 'float')
      return bits === 32 ? view.getFloat32(at, true) : halfToFloat(view.getUint16(at, true));
    const whole = readInteger(view, at, bits, kind[0] === 's');
    if (kind === 'unorm') return whole / (2 ** bits - 1);
    return kind === 'snorm' ? Math.max(-1, whole / (2 ** (bits - 1) - 1)) : whole;
  });
}

function readValue(
  view: DataView,
  at: number,
  { type, members, element, count = 0, stride = 0 }: DataLayout,
): ShaderValue {
  if (members)
    return Object.fromEntries(
      members.map((member) => [member.name, readValue(view, at + member.offset, member)]),
    );
  if (element) return run(0, count).map((index) => readValue(view, at + index * stride, element));
  const scalar = (offset: number, kind: string | undefined) =>
    kind === 'f' ? view.getFloat32(at + offset, true) : readInteger(view, at + offset, 32, kind === 'i');
  if (type.endsWith('32')) return scalar(0, type[0]);
  const rows = Number(type.at(-2));
  const columns = type.startsWith('mat') ? Number(type[3]) : 1;
  return run(0, columns).flatMap((column) =>
    run(0, rows).map((row) => scalar(column * (rows === 2 ? 8 : 16) + row * 4, type.at(-1))),
  );
}
