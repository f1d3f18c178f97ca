import { struct } from '../../core/schema/index.ts';
import type { Importer } from './importer.ts';

/** A game's vertex and surface functions. The engine's shaders are among its dependencies. */
export const materialImporter: Importer = {
  kind: 'material',
  extensions: ['.material.wesl'],
  version: 3,
  settings: struct({}),

  async cook(job) {
    const { compileMaterial } = await import('../shaders/index.ts');
    const source = { file: job.file, text: new TextDecoder().decode(job.bytes) };
    const material = await compileMaterial(source, (used) => used === job.file || job.dependOn(used));
    const params = material.params.map(({ name, type }) => ({ name, type }));
    job.report({ params });
    return { kind: 'material', file: job.emit('.json', JSON.stringify(material)), params };
  },
};
