import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { build, mergeConfig, type InlineConfig, type Rolldown } from 'vite';
import { fail, TickwrightError } from '../../core/errors/index.ts';
import { ContentError, ENGINE_ROOT, relativePath, type CookResult } from '../cook/index.ts';
import { Script } from './determinism/script.ts';
import type { BuildMode } from './engine-plugin.ts';
import { placeOfImport } from './import-place.ts';
import { tickwright } from './plugin.ts';

/** What every verb gives Vite. A project's own Vite and TypeScript settings have no say in how it plays. */
export function viteConfig(root: string, mode: BuildMode, cooked?: CookResult): InlineConfig {
  return {
    root,
    configFile: false,
    logLevel: 'warn',
    tsconfig: join(ENGINE_ROOT, 'tsconfig.base.json'),
    plugins: [tickwright({ mode, cooked })],
  };
}

/** Bundles a cooked game in memory. A mistake in its code is thrown as a `TickwrightError`. */
export async function bundle(
  cooked: CookResult,
  mode: BuildMode,
  config: InlineConfig,
): Promise<Rolldown.RolldownOutput['output']> {
  if (cooked.problems.length > 0) throw new ContentError(cooked.problems);
  const quietly = { logLevel: 'silent', build: { write: false, reportCompressedSize: false } };
  try {
    const result = await build(
      mergeConfig(mergeConfig(viteConfig(cooked.root, mode, cooked), quietly), config),
    );
    return ([result].flat()[0] as Rolldown.RolldownOutput).output;
  } catch (thrown) {
    return explain(cooked.root, thrown);
  }
}

function explain(root: string, cause: unknown): never {
  const errors = (cause as { errors?: Rolldown.RolldownError[] }).errors;
  if (!errors?.[0]) throw cause;
  const [first] = errors;
  // Rolldown puts a code of its own on what a plugin throws.
  const { pluginCode = first.code } = first;
  if (first instanceof TickwrightError) throw Object.assign(first, { code: pluginCode });
  const file = first.loc?.file ?? first.id;
  const [headline] = stripVTControlCharacters(first.message).trim().split('\n');
  const reason = headline!.replace(/^(?:\[.+?\]:? |\w*Error: )+/, '').replace(/\.$/, '');
  const line = file && lineOf(first, reason, file);
  const place = file ? `${relativePath(root, file)}${line ? `:${line}` : ''} ` : '';
  return fail('code-invalid', `${place}${reason}.`, 'Correct the code.', { cause });
}

/** As `line:column`. Rolldown places a bad import in the compiled code, so it is found again in the source. */
function lineOf(
  { code, exporter, loc }: Rolldown.RolldownError,
  reason: string,
  file: string,
): string | undefined {
  if (code !== 'UNRESOLVED_IMPORT' && code !== 'MISSING_EXPORT')
    return loc && `${loc.line}:${loc.column + 1}`;
  if (!existsSync(file)) return undefined;
  const text = readFileSync(file, 'utf8');
  const missing = /^"(.+?)" is not exported/.exec(reason)?.[1];
  if (missing) return placeOfImport(text, missing)?.join(':');
  const script = new Script(file, text);
  const offender = script.nodes.find((node) => node.type === 'Literal' && node.value === exporter);
  return offender && script.placeOf(offender);
}
