import type { Plugin } from 'vite';
import type { CompiledShader } from '../../view/gpu/index.ts';
import { compileShader } from './compile.ts';

/**
 * Makes `import shader from './x.wesl'` give a `CompiledShader`, and recompiles it when an import changes.
 * With `?wgsl` or `?glsl` after the path, it has only the code for WebGPU or for WebGL2.
 */
export function shaderPlugin(): Plugin {
  return {
    name: 'tickwright:shaders',
    transform: {
      filter: { id: /\.w[eg]sl(?:\?(?:wgsl|glsl))?$/ },
      async handler(text, id) {
        const [file, language] = id.split('?') as [string, string?];
        const shader = await compileShader({
          root: { file, text },
          onFile: (used) => this.addWatchFile(used),
        });
        const code = `export default ${JSON.stringify(inLanguage(shader, language))};`;
        return { code, map: { mappings: '' }, moduleType: 'js' };
      },
    },
  };
}

function inLanguage(shader: CompiledShader, language: string | undefined): CompiledShader {
  if (language === 'glsl') return { ...shader, wgsl: '' };
  if (language !== 'wgsl') return shader;
  return { ...shader, entries: shader.entries.map((entry) => ({ ...entry, glsl: undefined })) };
}
