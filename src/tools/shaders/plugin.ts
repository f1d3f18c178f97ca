import { resolve, sep } from 'node:path';
import type { Plugin } from 'vite';
import type { CompiledShader } from '../../view/gpu/index.ts';
import { compileShader, type ShaderRequest } from './compile.ts';
import { withGates } from './gates.ts';
import { VIEW_FOLDER } from './link.ts';

/**
 * Makes `import shader from './x.wesl'` give a `CompiledShader`, and recompiles it when an import changes.
 * With `?wgsl` or `?glsl` after the path, it has only the code for WebGPU or for WebGL2. With `?effects_wgsl` or
 * `?effects_glsl`, it also has all that lies behind effects' gates.
 */
export function shaderPlugin(): Plugin {
  return {
    name: 'tickwright:shaders',
    transform: {
      filter: { id: /\.w[eg]sl(?:\?(?:effects_)?(?:wgsl|glsl))?$/ },
      async handler(text, id) {
        const [file, query] = id.split('?') as [string, string?];
        const request: ShaderRequest = {
          root: { file, text },
          conditions: query?.startsWith('effects_') ? withGates() : undefined,
          onFile: (used) => this.addWatchFile(used),
        };
        return { code: await shaderModule(request, query), map: { mappings: '' }, moduleType: 'js' };
      },
    },
  };
}

/** The JavaScript that stands for a shader. A query that ends in `wgsl` or `glsl` leaves out the other language. */
export async function shaderModule(request: ShaderRequest, query?: string): Promise<string> {
  const { root } = request;
  const wanted = inLanguage(await compileShader(request), query?.slice(-4));
  const isEngines = resolve(typeof root === 'string' ? root : root.file).startsWith(VIEW_FOLDER + sep);
  return isEngines ? engineModule(wanted) : `export default ${JSON.stringify(wanted)};`;
}

function inLanguage(shader: CompiledShader, language: string | undefined): CompiledShader {
  if (language === 'glsl') return { ...shader, wgsl: '' };
  if (language !== 'wgsl') return shader;
  return { ...shader, entries: shader.entries.map((entry) => ({ ...entry, glsl: undefined })) };
}

/** Only the checks and the null back end's records read members and inputs, so a shipping build drops them. */
function engineModule(shader: CompiledShader): string {
  const details: string[] = [];
  const marked = JSON.stringify(shader, (key, value: unknown) =>
    ['members', 'element', 'inputs'].includes(key) ? `#${details.push(JSON.stringify(value)) - 1}` : value,
  );
  const code = marked.replace(
    /"#(\d+)"/g,
    (_mark, index: string) => `DEVELOPMENT ? ${details[+index]} : undefined`,
  );
  return `import { DEVELOPMENT } from '#mode';\nexport default ${code};`;
}
