import type { DataType, DecoderModule } from 'draco3dgltf';
import { TickwrightError } from '../../../../core/errors/index.ts';
import type { Field } from '../../field.ts';
import type { Source } from './source.ts';

export interface DracoMesh {
  readonly indices: Uint32Array;
  /** Close-packed, in the component types of their accessors. */
  readonly attributes: ReadonlyMap<string, Uint8Array>;
}

export const dracoOf = (primitive: Field): Field => primitive.extension('KHR_draco_mesh_compression');

/** Each model has a decoder of its own, since damaged data can leave one unusable. */
export async function loadDraco(): Promise<DecoderModule> {
  const { default: draco } = await import('draco3dgltf');
  return draco.createDecoderModule();
}

export function decodeDraco(
  draco: DecoderModule,
  source: Source,
  primitive: Field,
  bytes: Uint8Array,
): DracoMesh {
  const compressed = dracoOf(primitive);
  const damaged = (): never => compressed.reject('the Draco data is damaged.');
  const types: Record<number, readonly [DataType, size: number]> = {
    5120: [draco.DT_INT8, 1],
    5121: [draco.DT_UINT8, 1],
    5122: [draco.DT_INT16, 2],
    5123: [draco.DT_UINT16, 2],
    5125: [draco.DT_UINT32, 4],
    5126: [draco.DT_FLOAT32, 4],
  };
  const take = (length: number, fill: (pointer: number, length: number) => unknown): Uint8Array => {
    source.spend(length, compressed);
    const pointer = draco._malloc(length);
    if (fill(pointer, length) === false) damaged();
    const copy = draco.HEAPU8.slice(pointer, pointer + length);
    draco._free(pointer);
    return copy;
  };

  try {
    const [decoder, input, mesh] = [new draco.Decoder(), new draco.DecoderBuffer(), new draco.Mesh()];
    input.Init(new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length), bytes.length);
    if (!decoder.DecodeBufferToMesh(input, mesh).ok()) damaged();
    const attributes = new Map<string, Uint8Array>();
    for (const name of compressed.get('attributes').keys()) {
      const reference = primitive.get('attributes').get(name);
      if (!reference.exists) continue;
      const accessor = reference.pick(source.list('accessors'));
      const [type, size] = accessor.get('componentType').choice(types);
      const width = accessor.get('type').choice({ SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4 });
      const attribute = decoder.GetAttributeByUniqueId(mesh, compressed.get('attributes').get(name).count());
      if (attribute.num_components() !== width) damaged();
      const values = take(mesh.num_points() * width * size, (pointer, length) =>
        decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, type, length, pointer),
      );
      attributes.set(name, values);
    }
    const corners = take(mesh.num_faces() * 12, (pointer, length) =>
      decoder.GetTrianglesUInt32Array(mesh, length, pointer),
    );
    for (const object of [mesh, input, decoder]) draco.destroy(object);
    return { indices: new Uint32Array(corners.buffer), attributes };
  } catch (thrown) {
    if (thrown instanceof TickwrightError) throw thrown;
    return damaged();
  }
}
