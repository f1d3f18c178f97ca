import { component } from '../../core/ecs/index.ts';
import { BlobSchema, oneOf, type Intake, type Schema } from '../../core/schema/index.ts';

/** A blob that takes any kind of typed array, and refuses an index that it would have to change. */
class VertexData<Numbers extends Float32Array | Uint32Array> extends BlobSchema<Numbers> {
  override accept(input: unknown, intake: Intake): Numbers {
    if (input instanceof this.array) return super.accept(input, intake);
    const given = ArrayBuffer.isView(input) ? Array.from(input as Uint8Array) : input;
    const numbers = super.accept(given, intake);
    const wrong =
      numbers instanceof Uint32Array ? numbers.findIndex((one, i) => one !== (given as [])[i]) : -1;
    if (wrong >= 0)
      intake.reject(`item ${wrong} is ${(given as [])[wrong]}.`, 'Give whole numbers from 0 up.');
    return numbers;
  }
}

function floats(): Schema<Float32Array, ArrayLike<number>> {
  return new VertexData(Float32Array, 0, {});
}

/** A mesh made in code, which the entity's `Mesh` draws, and any other that names the entity. Only positions are needed. */
export const Geometry = /* @__PURE__ */ (() =>
  component('Geometry', {
    /** x, y and z for each vertex. */
    positions: floats(),
    /** Empty, each is the mean of its triangles'. */
    normals: floats(),
    /** Four numbers each, as in glTF. They count only beside `normals`, and normal maps work without them. */
    tangents: floats(),
    /** Two each, from the image's top left corner. */
    uvs: floats(),
    /** Three or four each, in linear light, from 0 to 1. */
    colors: floats(),
    /** Counter-clockwise from the front. Empty, the vertices are taken in order. */
    indices: new VertexData(Uint32Array, 0, {}) as Schema<Uint32Array, ArrayLike<number>>,
    topology: oneOf(['triangles', 'lines', 'points']),
  }))();
