import type { OpenDocument } from '../document/documents.ts';
import { JsonMap } from './json-map.ts';
import type { FileLayer, MapFile } from './map-file.ts';
import { readElements } from './xml-elements.ts';
import { XmlMap } from './xml-map.ts';

/** By document: what was last read, and from which contents. */
const latest = new WeakMap<OpenDocument, { readonly from: unknown; readonly file: MapFile | string }>();

/** A map that can be painted, or else a sentence that says why not. It is the same object until the file changes. */
export function readMapFile(document: OpenDocument): MapFile | string {
  const from = document.kind === 'json' ? document.value : document.text;
  if (latest.get(document)?.from !== from) latest.set(document, { from, file: read(document) });
  return latest.get(document)!.file;
}

/** Why a file of this name holds no map that can be painted, if its name tells. */
export function foreignMapProblem(path: string): string | undefined {
  if (/\.ldtk$/i.test(path)) return `${path} is an LDtk project. Paint it in LDtk, and each save shows here.`;
  if (/\.world$/i.test(path))
    return `${path} is a Tiled world. Add one of its maps to the scene, and paint that.`;
  return undefined;
}

export function layerProblem({ name, cells }: FileLayer): string | undefined {
  if (cells) return undefined;
  return `The tiles of "${name}" aren't written as plain rows. In Tiled, set Map Properties → Tile Layer Format to CSV, and save.`;
}

function read(document: OpenDocument): MapFile | string {
  const { path } = document;
  if (document.kind === 'broken') return document.problems[0]!.problem;
  const file = parsed(document);
  if (!file) return `${path} is no Tiled map. Paint it in the editor that made it, and each save shows here.`;
  if (!file.isInfinite) return file;
  return `${path} is an infinite map. Paint it in Tiled, or clear Map Properties → Infinite there.`;
}

function parsed(document: OpenDocument): MapFile | undefined {
  if (document.kind === 'json')
    return Array.isArray(document.at(['layers'])) ? new JsonMap(document) : undefined;
  const root = readElements(document.text);
  return root?.name === 'map' ? new XmlMap(document.path, document.text, root) : undefined;
}
