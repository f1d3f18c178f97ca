import { basename, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { CompiledShader } from '../../view/gpu/index.ts';
import { compileShader } from './compile.ts';
import type { LinkRequest, ShaderSource } from './link.ts';

/** The package build copies every shader's source to the same place under dist/. */
const RENDER_FOLDER = resolve(fileURLToPath(import.meta.url), '../../../view/render');

/**
 * Links a game's `fn shade(fragment: Fragment) -> vec4f` into the engine's sprite shader. The game's
 * file gets `Fragment` and `sample` with `import tickwright::{Fragment, sample};`.
 */
export function compileSpriteShader(
  source: ShaderSource,
  onFile?: LinkRequest['onFile'],
): Promise<CompiledShader> {
  return compileShader({
    label: basename(typeof source === 'string' ? source : source.file),
    root: resolve(RENDER_FOLDER, 'sprite.wesl'),
    modules: { custom: source, tickwright: resolve(RENDER_FOLDER, 'sprite-input.wesl') },
    conditions: { CUSTOM: true },
    onFile,
  });
}
