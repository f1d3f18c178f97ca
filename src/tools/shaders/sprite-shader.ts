import { readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { fail, TickwrightError } from '../../core/errors/index.ts';
import type { CompiledShader } from '../../view/gpu/index.ts';
import { compileShader } from './compile.ts';
import type { LinkRequest, ShaderSource } from './link.ts';

/** The package build copies every shader's source to the same place under dist/. */
const RENDER_FOLDER = resolve(fileURLToPath(import.meta.url), '../../../view/render');
const INPUT_MODULE = resolve(RENDER_FOLDER, 'sprite-input.wesl');

/**
 * Links a game's `fn shade(fragment: Fragment) -> vec4f` into the engine's sprite shader. The game's
 * file gets `Fragment` and `sample` with `import tickwright::{Fragment, sample};`.
 */
export async function compileSpriteShader(
  source: ShaderSource,
  onFile?: LinkRequest['onFile'],
): Promise<CompiledShader> {
  const label = basename(typeof source === 'string' ? source : source.file);
  const shader = await compileShader({
    label,
    root: resolve(RENDER_FOLDER, 'sprite.wesl'),
    modules: { custom: source, tickwright: INPUT_MODULE },
    conditions: { CUSTOM: true },
    onFile,
  }).catch((cause: unknown) => {
    // The engine's own file can only be at fault where it calls the game's.
    if (!(cause instanceof TickwrightError && /render[\\/]sprite\.wesl:/.test(cause.problem))) throw cause;
    const problem = `${label} has no "fn shade(fragment: Fragment) -> vec4f".`;
    return fail('shader-invalid', problem, 'Write one, or end a file of helpers in .wgsl.', { cause });
  });
  const provided = readFileSync(INPUT_MODULE, 'utf8');
  const own = shader.groups
    .flat()
    .find(({ name }) => !new RegExp(String.raw`@binding.* ${name}:`).test(provided));
  if (own) {
    const problem = `${label} declares the binding "${own.name}", which nothing would fill.`;
    fail('shader-unsupported', problem, "Pass numbers in SpriteShader's params.");
  }
  return shader;
}
