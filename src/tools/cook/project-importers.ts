import { existsSync, readFileSync } from 'node:fs';
import { basename, isAbsolute, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import type { Plugin, Rolldown } from 'vite';
import type { AssetEntry, BaseEntry } from '../../core/assets/index.ts';
import { fail, messageOf, TickwrightError } from '../../core/errors/index.ts';
import { struct } from '../../core/schema/index.ts';
import { CONFIG_FILE } from '../../runtime/config/index.ts';
import { bareConfig } from './bare-config.ts';
import { ENGINE_ROOT, ENGINE_SPECIFIER, engineEntry } from './engine.ts';
import { digest, isInside, writeIfChanged } from './files.ts';
import { importsByPattern, traceOnce, type Traced } from './footprint.ts';
import type { Importer, ImportJob } from './importer.ts';

/** The default export of a file that `importers` names in tickwright.json. */
export interface ProjectImporter<Settings = unknown>
  extends
    Pick<Importer<Settings>, 'extensions' | 'claims'>,
    Partial<Pick<Importer<Settings>, 'kind' | 'version' | 'settings'>> {
  /** Gives the asset's entry. Its `kind` is filled in. */
  cook(job: ImportJob<Settings>): BaseEntry | AssetEntry | Promise<BaseEntry | AssetEntry>;
}

/** One of a project's importers, as a module that any thread can import. */
export interface CompiledImporter extends Traced {
  /** As tickwright.json has it. */
  readonly path: string;
  readonly module: string;
  /** Of its code, and of the entry files of the packages that it imports. */
  readonly hash: string;
  /** The names of the files that compiling it left. */
  readonly made: readonly string[];
}

/** The module is written in `folder`, under a name that changes with it, since Node keeps what it imports. */
export async function compileImporter(root: string, path: string, folder: string): Promise<CompiledImporter> {
  const file = resolve(root, path);
  if (!isInside(root, file) || !existsSync(file)) {
    const problem = `${CONFIG_FILE} names the importer ${path}, which isn't in the project.`;
    fail('importer-invalid', problem, 'Give its path from the folder of that file.');
  }
  const store = join(folder, `${digest(path)}.trace`);
  const { code, hash, files, lasting } = await traceOnce(store, `${ENGINE_ROOT} ${file}`, () =>
    bundle(root, path),
  );
  const module = join(folder, `${hash}.mjs`);
  writeIfChanged(module, code);
  return { path, module, hash, files, lasting, made: [basename(store), basename(module)] };
}

export async function loadImporter({ path, module, hash }: CompiledImporter): Promise<Importer> {
  const { default: given } = (await import(/* @vite-ignore */ pathToFileURL(module).href).catch((cause) =>
    refuse(path, cause),
  )) as { default?: ProjectImporter };
  if (typeof given?.cook !== 'function' || !Array.isArray(given.extensions)) {
    const remedy = "End it with `export default { extensions: ['.csv'], cook(job) { … } }`.";
    fail('importer-invalid', `The default export of ${path} is not an importer.`, remedy);
  }
  for (const extension of given.extensions as unknown[]) {
    if (typeof extension === 'string' && /^(?:\.[^./\\]+)+$/.test(extension)) continue;
    const mended = /^\*?\.?(\w+(?:\.\w+)*)$/.exec(String(extension))?.[1] ?? 'csv';
    const problem = `The importer ${path} lists ${JSON.stringify(extension)}, which is no extension.`;
    fail('importer-invalid', problem, `Start it with a dot, as in '.${mended}'.`);
  }
  const kind = given.kind ?? 'data';
  function blaming(subject: string, cause: unknown): never {
    if (cause instanceof TickwrightError) throw cause;
    const problem = `${subject} made ${path} throw (${messageOf(cause).replace(/\.$/, '')}).`;
    return fail('importer-failed', problem, 'Mend the file or the importer.', { cause });
  }
  return {
    kind,
    extensions: given.extensions.map((extension: string) => extension.toLowerCase()),
    version: `${hash} ${given.version ?? 0}`,
    settings: given.settings ?? struct({}),
    claims:
      given.claims &&
      ((text) => {
        try {
          return given.claims!(text);
        } catch (cause) {
          return blaming('Its text', cause);
        }
      }),
    async cook(job) {
      try {
        return { ...(await checked(given, job)), kind } as AssetEntry;
      } catch (cause) {
        return blaming(job.path, cause);
      }
    },
  };
}

/** A wrong entry would otherwise fail much later, in a player's game. */
async function checked(importer: ProjectImporter, job: ImportJob): Promise<BaseEntry> {
  const emitted = new Map<string, string | Uint8Array>();
  const entry: BaseEntry = await importer.cook({
    ...job,
    emit(extension, data) {
      if (!/^(?:\.\w+)+$/.test(extension)) throw new Error(`emit takes an extension, not "${extension}"`);
      const name = job.emit(extension, data);
      emitted.set(name, data);
      return name;
    },
  });
  if (typeof entry !== 'object' || entry === null) throw new Error('cook must return an entry');
  for (const field of ['file', 'data'] as const) {
    if (entry[field] !== undefined && !emitted.has(entry[field]))
      throw new Error(`the entry's ${field} must be a name that job.emit returned`);
  }
  if (entry.data) JSON.parse(Buffer.from(emitted.get(entry.data)!).toString());
  const unknown = entry.needs?.find((name) => job.sourceOf(name) === undefined);
  if (unknown !== undefined) throw new Error(`the entry needs "${unknown}", which is no asset`);
  return entry;
}

async function bundle(root: string, path: string): Promise<Traced & { code: string; hash: string }> {
  const files = new Set<string>();
  const packages = new Set<string>();
  let lasting = true;
  // Packages stay where they are, since they may hold native code or WebAssembly.
  const linker: Plugin = {
    name: 'tickwright:importer',
    enforce: 'pre',
    async resolveId(specifier, importer) {
      if (ENGINE_SPECIFIER.test(specifier))
        return { id: pathToFileURL(engineEntry(specifier)).href, external: true };
      const found = await this.resolve(specifier, importer);
      if (!importer || !found?.id.includes('/node_modules/')) return found;
      packages.add(found.id);
      return { id: pathToFileURL(found.id).href, external: true };
    },
    transform(code, id) {
      const file = id.replace(/\?.*/, '');
      if (isAbsolute(file)) files.add(file);
      lasting &&= !importsByPattern(code);
    },
  };
  const { build } = await import('vite');
  const result = await build({
    ...bareConfig(root),
    plugins: [linker],
    ssr: { noExternal: true, resolve: { conditions: ['node'], mainFields: ['main'] } },
    build: { ssr: resolve(root, path), write: false, rolldownOptions: { output: { codeSplitting: false } } },
  }).catch((cause: { errors?: unknown[] }) => refuse(path, cause.errors?.[0] ?? cause));
  const [{ code }] = (result as Rolldown.RolldownOutput).output;
  const hash = digest(
    code +
      [...packages]
        .sort()
        .map((file) => digest(readFileSync(file)))
        .join(''),
  );
  return { code, hash, files: [...files, ...packages], lasting };
}

function refuse(path: string, cause: unknown): never {
  const { loc } = Object(cause) as Rolldown.RolldownError;
  const [reason] = stripVTControlCharacters(messageOf(cause)).trim().split('\n');
  const place = loc ? ` at ${loc.file ?? path}:${loc.line}:${loc.column + 1}` : '';
  const problem = `The importer ${path} doesn't load (${reason!.replace(/\.$/, '')}${place}).`;
  return fail('importer-invalid', problem, 'Correct the code.', { cause });
}
