import { PACKED, type PackedHeader, type PackedKind } from '../../../core/formats/index.ts';

const aligned = (length: number): number => Math.ceil(length / 4) * 4;

/** JSON with typed arrays in it (not Buffers, which have a `toJSON`), as a packed file. An array that appears twice is stored once. */
export function pack(kind: PackedKind, value: object): Uint8Array {
  const numbers = new Map<ArrayBufferView, number>();
  const arrays: PackedHeader['arrays'][number][] = [];
  let size = 0;
  const json = JSON.stringify(value, (_, part: unknown) => {
    if (!ArrayBuffer.isView(part)) return part;
    if (!numbers.has(part)) {
      const type = PACKED.arrayTypes.findIndex((array) => part instanceof array);
      numbers.set(part, arrays.length);
      arrays.push([type, size, part.byteLength / PACKED.arrayTypes[type]!.BYTES_PER_ELEMENT]);
      size += aligned(part.byteLength);
    }
    return { $: numbers.get(part) };
  });

  const header = Buffer.from(`{"arrays":${JSON.stringify(arrays)},"value":${json}}`);
  const start = PACKED.headerOffset + aligned(header.length);
  const file = new Uint8Array(start + size);
  const words = [PACKED.marks[kind], PACKED.version, aligned(header.length), file.length];
  new Uint32Array(file.buffer).set(words);
  file.fill(' '.charCodeAt(0), PACKED.headerOffset, start).set(header, PACKED.headerOffset);
  for (const [{ buffer, byteOffset, byteLength }, number] of numbers)
    file.set(new Uint8Array(buffer, byteOffset, byteLength), start + arrays[number]![1]);
  return file;
}
