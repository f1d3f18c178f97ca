import type { Plugin } from 'vite';
import { compileShader } from './compile.ts';

/** Makes `import shader from './x.wesl'` give a `CompiledShader`, and recompiles it when an import changes. */
export function shaderPlugin(): Plugin {
  return {
    name: 'tickwright:shaders',
    transform: {
      filter: { id: /\.w[eg]sl$/ },
      async handler(text, file) {
        const shader = await compileShader({
          root: { file, text },
          onFile: (used) => this.addWatchFile(used),
        });
        return { code: `export default ${JSON.stringify(shader)};`, map: { mappings: '' }, moduleType: 'js' };
      },
    },
  };
}
