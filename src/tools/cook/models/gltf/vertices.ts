import {
  ATTRIBUTE_FORMATS,
  type ModelAttributeName,
  type ModelMorphs,
} from '../../../../core/formats/index.ts';
import type { Elements } from './accessors.ts';

export type Attributes = { [Name in ModelAttributeName]?: Elements };

const NAMES = Object.keys(ATTRIBUTE_FORMATS) as ModelAttributeName[];

export function morphedNames(targets: readonly Attributes[]): ModelAttributeName[] {
  return NAMES.filter((name) => targets.some((target) => target[name]));
}

export function packMorphs(targets: readonly Attributes[], vertexCount: number): ModelMorphs {
  const attributes = morphedNames(targets);
  const deltas = new Float32Array(targets.length * vertexCount * attributes.length * 4);
  targets.forEach((target, nth) => {
    attributes.forEach((name, slot) => {
      if (!target[name]) return;
      const { values, width } = target[name];
      for (let vertex = 0; vertex < vertexCount; vertex++) {
        const start = ((nth * vertexCount + vertex) * attributes.length + slot) * 4;
        for (let part = 0; part < width; part++) deltas[start + part] = values[vertex * width + part]!;
      }
    });
  });
  return { attributes, deltas };
}
