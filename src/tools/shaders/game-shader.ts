import { basename, resolve } from 'node:path';
import { fail, TickwrightError } from '../../core/errors/index.ts';
import type { CompiledShader } from '../../view/gpu/index.ts';
import { compileShader } from './compile.ts';
import { type LinkRequest, place, readSource, type ShaderSource, shown, VIEW_FOLDER } from './link.ts';
import { withoutComments } from './material-params.ts';

/** A place in one of the engine's shaders for a function of a game's. Paths are within `view`. */
interface Socket {
  /** Imports the game's file as `custom`. */
  readonly root: string;
  /** What the game's file imports as `tickwright`. */
  readonly input: string;
  readonly conditions: LinkRequest['conditions'];
  readonly signature: string;
  /** What to do in place of declaring a binding. */
  readonly insteadOfBindings: string;
}

/**
 * Links a game's `fn shade(fragment: Fragment) -> vec4f` into the engine's sprite shader. The game's
 * file gets `Fragment` and `sample` with `import tickwright::{Fragment, sample};`.
 */
export async function compileSpriteShader(
  source: ShaderSource,
  onFile?: LinkRequest['onFile'],
): Promise<CompiledShader> {
  const code = withoutComments(readSource(source));
  if (!/\bfn\s+shade\b/.test(code) && /\bfn\s+(?:surface|vertex)\s*\(/.test(code)) {
    const name = basename(fileOf(source), '.wesl');
    const problem = `${name}.wesl has a material's functions, but is named as a sprite's shader.`;
    fail('shader-invalid', problem, `Rename it ${name}.material.wesl.`);
  }
  return compileInto(source, onFile, {
    root: 'render/sprite.wesl',
    input: 'render/sprite-input.wesl',
    conditions: { CUSTOM: true },
    signature: 'fn shade(fragment: Fragment) -> vec4f',
    insteadOfBindings: "Pass numbers in SpriteShader's params.",
  });
}

/** Makes a pass over the whole picture from a game's `fn shade`, which takes the file's `Params` if it has any. */
export async function compilePassShader(
  source: ShaderSource,
  onFile?: LinkRequest['onFile'],
): Promise<CompiledShader> {
  const code = withoutComments(readSource(source));
  const hasParams = /^\s*struct\s+Params\b/m.test(code);
  const mark = /@(?:initial|color)\b/.exec(code);
  if (mark) {
    const problem = `${place(fileOf(source), code, mark.index)}: ${mark[0]} is for materials, not passes.`;
    fail('shader-unsupported', problem, 'Remove it, and give the value or the colour to shaderPass.');
  }
  const shader = await compileInto(source, onFile, {
    root: 'post/pass.wesl',
    input: 'post/pass-input.wesl',
    conditions: { PARAMS: hasParams },
    signature: `fn shade(pixel: Pixel${hasParams ? ', params: Params' : ''}) -> vec4f`,
    insteadOfBindings: 'Pass numbers in a struct named Params.',
  });
  const odd = shader.groups[0]!.flatMap(
    (binding) => (binding.kind === 'uniform' && binding.layout.members) || [],
  ).find(({ type }) => !/^(?:f32|vec\df)$/.test(type));
  if (odd) {
    const problem = `${shader.label} has the parameter "${odd.name}" of type ${odd.type}.`;
    fail('shader-unsupported', problem, 'Use f32, vec2f, vec3f or vec4f.');
  }
  return shader;
}

function fileOf(source: ShaderSource): string {
  return typeof source === 'string' ? source : source.file;
}

async function compileInto(
  source: ShaderSource,
  onFile: LinkRequest['onFile'],
  socket: Socket,
): Promise<CompiledShader> {
  const label = basename(fileOf(source));
  const [root, input] = [resolve(VIEW_FOLDER, socket.root), resolve(VIEW_FOLDER, socket.input)];
  const modules = { custom: source, tickwright: input };
  const shader = await compileShader({ label, root, modules, conditions: socket.conditions, onFile }).catch(
    (cause: unknown) => {
      // The engine's own file can only be at fault where it calls the game's.
      if (!(cause instanceof TickwrightError && cause.problem.startsWith(`${shown(root)}:`))) throw cause;
      const problem = `${label} has no "${socket.signature}".`;
      return fail('shader-invalid', problem, 'Write one, or end a file of helpers in .wgsl.', { cause });
    },
  );
  const provided = readSource(input) + readSource(root);
  const own = shader.groups.flatMap((layout, group) =>
    layout.filter(
      ({ name, binding }) =>
        !new RegExp(String.raw`@group\(${group}\) @binding\(${binding}\).* ${name}:`).test(provided),
    ),
  )[0];
  if (own) {
    const problem = `${label} declares the binding "${own.name}", which nothing would fill.`;
    fail('shader-unsupported', problem, socket.insteadOfBindings);
  }
  return shader;
}
