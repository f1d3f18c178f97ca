import { struct } from '../../core/schema/index.ts';
import type { Importer } from './importer.ts';

/** The engine's own sources are among a shader's dependencies, so a change to them cooks it again. */
function importerOf(
  kind: 'shader' | 'pass',
  extension: string,
  compiler: 'compileSpriteShader' | 'compilePassShader',
): Importer {
  return {
    kind,
    extensions: [extension],
    version: 3,
    settings: struct({}),

    async cook(job) {
      const compile = (await import('../shaders/index.ts'))[compiler];
      const source = { file: job.file, text: new TextDecoder().decode(job.bytes) };
      const shader = await compile(source, (used) => used === job.file || job.dependOn(used));
      return { kind, file: job.emit('.json', JSON.stringify(shader)) };
    },
  };
}

export const shaderImporter = importerOf('shader', '.wesl', 'compileSpriteShader');
export const passImporter = importerOf('pass', '.pass.wesl', 'compilePassShader');
