import { struct } from '../../core/schema/index.ts';
import type { Importer } from './importer.ts';

/** A sprite shader. The engine's own sources are among its dependencies, so a change to them cooks it again. */
export const shaderImporter: Importer = {
  kind: 'shader',
  extensions: ['.wesl'],
  version: 2,
  settings: struct({}),

  async cook(job) {
    const { compileSpriteShader } = await import('../shaders/index.ts');
    const source = { file: job.file, text: new TextDecoder().decode(job.bytes) };
    const shader = await compileSpriteShader(source, (used) => used === job.file || job.dependOn(used));
    return { kind: 'shader', file: job.emit('.json', JSON.stringify(shader)) };
  },
};
