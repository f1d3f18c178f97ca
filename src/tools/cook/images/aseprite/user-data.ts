import type { SheetUserData } from '../../../../core/assets/index.ts';
import type { Json } from '../../../../core/schema/index.ts';
import type { Cursor } from './cursor.ts';

const MAX_DEPTH = 64;

/** `extensions` has the names of the file's external entries, by id. */
export function readUserData(
  chunk: Cursor,
  extensions: ReadonlyMap<number, string>,
): SheetUserData | undefined {
  const flags = chunk.dword();
  if ((flags & 7) === 0) return undefined;
  return {
    ...(flags & 1 ? { text: chunk.string() } : {}),
    ...(flags & 2 ? { color: `#${chunk.hex(4)}` } : {}),
    ...(flags & 4 ? { properties: readPropertyMaps(chunk, extensions) } : {}),
  };
}

function readPropertyMaps(chunk: Cursor, extensions: ReadonlyMap<number, string>): Record<string, Json> {
  chunk.skip(4);
  const maps = chunk.repeat(chunk.dword(), (): [string, Json][] => {
    const id = chunk.dword();
    const properties = readProperties(chunk, 0);
    return id === 0 ? Object.entries(properties) : [[extensions.get(id) ?? String(id), properties]];
  });
  return Object.fromEntries(maps.flat());
}

function readProperties(chunk: Cursor, depth: number): Record<string, Json> {
  return Object.fromEntries(
    chunk.repeat(chunk.dword(), () => [chunk.string(), readValue(chunk, chunk.word(), depth + 1)]),
  );
}

function readValue(chunk: Cursor, type: number, depth: number): Json {
  if (depth > MAX_DEPTH) chunk.damaged(`its properties are nested more than ${MAX_DEPTH} deep`);
  switch (type) {
    case 1:
      return chunk.byte() !== 0;
    case 2:
      return (chunk.byte() << 24) >> 24;
    case 3:
      return chunk.byte();
    case 4:
      return chunk.short();
    case 5:
      return chunk.word();
    case 6:
      return chunk.long();
    case 7:
      return chunk.dword();
    case 8:
      return chunk.dword() + chunk.long() * 2 ** 32;
    case 9:
      return chunk.dword() + chunk.dword() * 2 ** 32;
    case 10:
      return chunk.long() / 65_536;
    case 11:
      return chunk.float();
    case 12:
      return chunk.double();
    case 13:
      return chunk.string();
    case 14:
      return chunk.point();
    case 15:
      return chunk.size();
    case 16:
      return { ...chunk.point(), ...chunk.size() };
    case 17: {
      const count = chunk.dword();
      const sharedType = chunk.word();
      return chunk.repeat(count, () => readValue(chunk, sharedType || chunk.word(), depth + 1));
    }
    case 18:
      return readProperties(chunk, depth);
    case 19:
      return [4, 2, 2, 2, 6].map((length) => chunk.hex(length)).join('-');
    default:
      return chunk.damaged(`a property has the unknown type ${type}`);
  }
}
