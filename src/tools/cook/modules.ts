import { posix } from 'node:path';
import type { Manifest } from '../../core/assets/index.ts';
import type { ProjectConfig } from '../../runtime/config/index.ts';
import { CACHE_FOLDER } from './cache.ts';
import { RULES_ENTRY, STATE_FOLDER, VIEW_ENTRY } from './project-folder.ts';
import type { Source } from './sources.ts';

const NOTICE = '// Written by Tickwright, which will overwrite any change.';

type Folder = Map<string, Folder | Source>;

/** The text of `#content`: a handle for each asset, nested as the folders are. */
export function contentModule(sources: readonly Source[]): string {
  const top: Folder = new Map();
  for (const source of sources) {
    const parts = source.name.split('/');
    let folder = top;
    for (const part of parts.slice(0, -1)) {
      if (!folder.has(part)) folder.set(part, new Map());
      folder = folder.get(part) as Folder;
    }
    folder.set(parts.at(-1)!, source);
  }
  const imports = sources.length > 0 ? "import { assetHandle } from 'tickwright';\n" : '';
  return `${NOTICE}\n${imports}\nexport const content = ${literalOf(top, '')} as const;\n`;
}

function literalOf(item: Folder | Source, indent: string): string {
  if (!(item instanceof Map)) return `assetHandle(${quoted(item.importer.kind)}, ${quoted(item.name)})`;
  const lines = Array.from(item, ([name, inner]) => {
    // Written plainly, this one key would set the object's prototype.
    const key = name === '__proto__' ? `[${quoted(name)}]` : quoted(name);
    return `${indent}  ${key}: ${literalOf(inner, `${indent}  `)},\n`;
  });
  return `{\n${lines.join('')}${indent}}`;
}

interface ProjectParts {
  readonly config: ProjectConfig;
  readonly fingerprint: string;
  readonly hasView: boolean;
  readonly manifest: Manifest;
  /** The cooked files that are fetched. */
  readonly files: readonly string[];
  /** The text of each `data` file that the rules can read from the start. */
  readonly data: ReadonlyMap<string, string>;
  /** The engine's components that assets name. */
  readonly components: readonly string[];
}

/** The text of `#project`. */
export function projectModule(parts: ProjectParts): string {
  const { config, fingerprint, hasView, manifest, files, data, components } = parts;
  const texts = Array.from(data, ([file, text]) => `    ${quoted(file)}: ${quoted(text)},\n`);
  // Assets name components only in text, so a bundler would drop them unless something held them.
  const held = components.map((name) => `engine.${name}`).join(', ');
  const cache = posix.relative(STATE_FOLDER, CACHE_FOLDER);
  // Vite rewrites this form for a page, and Node reads it as it is. A data: address would break the policy.
  const addresses = files.map(
    (file) =>
      `      ${quoted(file)}: new URL(${quoted(`./${cache}/${file}?no-inline`)}, import.meta.url).href,\n`,
  );
  const viewType = hasView ? `(typeof import('../${VIEW_ENTRY}'))['default']` : 'never';
  const view = hasView ? `  view: () => import('../${VIEW_ENTRY}').then((m) => m.default),\n` : '';
  // The manifest is text because that parses faster than a literal, and the type checker skips it.
  return `${NOTICE}
import type { Project } from 'tickwright';
${held && "import * as engine from 'tickwright';\n"}import rules from '../${RULES_ENTRY}';

const project: Project<typeof rules, ${viewType}>${held && ' & { components: unknown }'} = {
  id: ${quoted(config.id)},
  name: ${quoted(config.name)},
  tickRate: ${config.tickRate},
  fingerprint: ${quoted(fingerprint)},
  rules,
${held && `  components: [${held}],\n`}${view}  manifest: JSON.parse(${quoted(JSON.stringify(manifest))}),
  data: {
${texts.join('')}  },
  // Read only by hosts that show the game, so the rules run where there is no URL class.
  get files() {
    return {
${addresses.join('')}    };
  },
};

export default project;
`;
}

function quoted(text: string): string {
  return JSON.stringify(text);
}
