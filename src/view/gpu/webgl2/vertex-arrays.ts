import type { Gl } from './constants.ts';
import type { GlBuffer } from './objects.ts';
import type { PipelineParts } from './pipeline.ts';

interface VertexArray {
  readonly handle: WebGLVertexArrayObject | null;
  /** Where each slot's attributes point. */
  readonly buffers: GlBuffer[];
  readonly starts: number[];
  indices?: WebGLBuffer;
}

/** One for each vertex layout and first buffer, so that going from one pool of meshes to another is one call. */
export class VertexArrays {
  readonly #gl: Gl;
  readonly #byLayout = new Map<string, Map<GlBuffer, VertexArray>>();
  /** The context's own, which never has an attribute. */
  readonly #bare: VertexArray = { handle: null, buffers: [], starts: [] };
  #bound = this.#bare;
  #layout = '';

  constructor(gl: Gl) {
    this.#gl = gl;
  }

  unbind(): void {
    this.#bind(this.#bare);
  }

  /** WebGL2 has no base vertex or first instance, so the attributes start that much further in. */
  point(
    { slots, layout }: PipelineParts,
    buffers: readonly GlBuffer[],
    offsets: readonly number[],
    baseVertex: number,
    firstInstance: number,
  ): void {
    const gl = this.#gl;
    if (slots.length === 0) return this.unbind();
    if (this.#bound.buffers[0] !== buffers[0] || this.#layout !== layout) this.#choose(layout, buffers[0]!);
    const array = this.#bound;
    for (let slot = 0; slot < slots.length; slot++) {
      const { stride, isInstanced, attributes } = slots[slot]!;
      const buffer = buffers[slot]!;
      const start = offsets[slot]! + stride * (isInstanced ? firstInstance : baseVertex);
      const before = array.buffers[slot];
      if (before === buffer && array.starts[slot] === start) continue;
      array.buffers[slot] = buffer;
      array.starts[slot] = start;
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer.handle);
      for (let index = 0; index < attributes.length; index++) {
        const { location, components, type, offset, isInteger, isNormalized } = attributes[index]!;
        if (isInteger) gl.vertexAttribIPointer(location, components, type, stride, start + offset);
        else gl.vertexAttribPointer(location, components, type, isNormalized, stride, start + offset);
        if (before) continue;
        gl.enableVertexAttribArray(location);
        gl.vertexAttribDivisor(location, +isInstanced);
      }
    }
  }

  bindIndices(buffer: WebGLBuffer): void {
    if (this.#bound.indices !== buffer)
      this.#gl.bindBuffer(this.#gl.ELEMENT_ARRAY_BUFFER, (this.#bound.indices = buffer));
  }

  /** Deletes those that hold a buffer, which would keep its memory alive. */
  forget(buffer: WebGLBuffer): void {
    this.unbind();
    for (const arrays of this.#byLayout.values()) {
      for (const [first, { handle, buffers, indices }] of arrays) {
        if (indices !== buffer && !buffers.some((each) => each.handle === buffer)) continue;
        this.#gl.deleteVertexArray(handle);
        arrays.delete(first);
      }
    }
  }

  #choose(layout: string, first: GlBuffer): void {
    const arrays = this.#byLayout.get(layout) ?? new Map<GlBuffer, VertexArray>();
    const array = arrays.get(first) ?? { handle: this.#gl.createVertexArray(), buffers: [], starts: [] };
    this.#byLayout.set((this.#layout = layout), arrays.set(first, array));
    this.#bind(array);
  }

  #bind(array: VertexArray): void {
    if (array !== this.#bound) this.#gl.bindVertexArray((this.#bound = array).handle);
  }
}
