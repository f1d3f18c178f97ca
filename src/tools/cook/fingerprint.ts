import { existsSync, readFileSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import type { Plugin } from 'vite';
import type { Manifest } from '../../core/assets/index.ts';
import type { ProjectConfig } from '../../runtime/config/index.ts';
import { bareConfig } from './bare-config.ts';
import { ENGINE_PACKAGE } from './engine.ts';
import { digest, relativePath } from './files.ts';
import { importsByPattern, traceOnce, type Traced } from './footprint.ts';
import { ownJobFiles } from './job-files.ts';
import { RULES_ENTRY, STATE_FOLDER, VIEW_ENTRY } from './project-folder.ts';
import type { Source } from './sources.ts';

/** What a project's rules are made of. */
export interface RuleGraph extends Traced {
  /** Absolute. Packages' files are among them, and the engine's are not. */
  readonly files: readonly string[];
  readonly seesContent: boolean;
}

export function traceRules(root: string): Promise<RuleGraph> {
  const jobs = ownJobFiles(root).map((file) => relativePath(root, file));
  // A trace knows only its own files, so it wouldn't notice a new entry.
  const record = jobs.length > 0 ? `rules-${digest(jobs.join())}.trace` : 'rules.trace';
  const entries = [...new Set([RULES_ENTRY, ...jobs])];
  return traceOnce(join(root, STATE_FOLDER, record), root, () => askBundler(root, entries));
}

/** The view's files, which are no part of the fingerprint. */
export function traceView(root: string): Promise<Traced> {
  return traceOnce(join(root, STATE_FOLDER, 'view.trace'), root, () => askBundler(root, VIEW_ENTRY));
}

/** Asks the bundler, so that type-only imports are left out, and globs and packages are followed. */
async function askBundler(root: string, entry: string | string[]): Promise<RuleGraph> {
  const files = new Set<string>();
  let seesContent = false;
  let lasting = true;
  const tracer: Plugin = {
    name: 'tickwright:trace',
    enforce: 'pre',
    async resolveId(specifier, importer) {
      seesContent ||= specifier === '#content';
      if (/^(?:tickwright(?:\/|$)|#content$|#project$)/.test(specifier)) return false;
      const found = await this.resolve(specifier, importer);
      lasting &&= found !== null;
      return found ?? false;
    },
    load(id) {
      const file = id.replace(/\?.*/, '');
      if (!isAbsolute(file) || !existsSync(file)) return undefined;
      files.add(file);
      // Only scripts import, and only their project knows how to compile the rest.
      if (!/\.[cm]?[jt]sx?$/.test(id)) return { code: '', moduleType: 'empty' };
      lasting &&= !importsByPattern(readFileSync(file, 'utf8'));
      return undefined;
    },
  };
  const { build } = await import('vite');
  await build({
    ...bareConfig(root),
    // Without "development|production", which would give each mode its own files.
    resolve: { conditions: ['module', 'browser'] },
    plugins: [tracer],
    build: {
      write: false,
      minify: false,
      lib: { entry, formats: ['es'], fileName: 'rules' },
      rolldownOptions: { shimMissingExports: true, onLog() {} },
    },
  }).catch(() => {
    // Rules that don't compile never play, and whatever loads them says why.
    lasting = false;
  });
  return { files: [...files], seesContent, lasting };
}

/** Changes with anything that can affect play, and with nothing about the machine or the mode. */
export function fingerprintOf(
  root: string,
  { tickRate, scene }: ProjectConfig,
  graph: RuleGraph,
  sources: readonly Source[],
  manifest: Manifest,
): string {
  const code = graph.files.map((file) => {
    // Package managers lay packages out differently.
    const place = relativePath(root, file)
      .replace(/.*node_modules\//, '')
      .normalize('NFC');
    const text = new TextDecoder().decode(readFileSync(file)).replaceAll('\r\n', '\n');
    return `${place} ${digest(text)}`;
  });
  const content = graph.seesContent ? sources.map(({ importer, name }) => `${importer.kind} ${name}`) : [];
  // A cooked file's name holds a hash of its bytes. Rules can reach any asset's data through a name.
  for (const [name, { data, bundle = '' }] of Object.entries(manifest.assets))
    if (data) content.push(JSON.stringify([name, data, bundle]));
  if (scene) content.push(`entry ${scene}`);
  return digest(JSON.stringify([ENGINE_PACKAGE.version, tickRate, code.sort(), content.sort()]));
}
