import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Hazard } from '../../../../lint/hazards.js';
import { suggest } from '../../../core/errors/index.ts';
import { CONTENT_MODULE, relativePath, type Problem } from '../../cook/index.ts';
import type { Node } from '../field-loops/syntax.ts';
import { globalName } from './maths.ts';
import { ownRules, SCRIPT, VIEW_FOLDERS } from './reach.ts';
import { Script } from './script.ts';
import { table } from './table.ts';

type Finding = readonly [Node, Hazard];

const COMMON_JS = new Set(['require', 'module', 'exports']);

/**
 * What is wrong in a game's own files, in the order of their lines. Those in `rules` may use nothing outside the
 * simulation; in `others`, only the names of content are checked. The game must have been cooked.
 */
export function reviewCode(
  root: string,
  rules: readonly string[],
  others: readonly string[] = [],
): Problem[] {
  let generated: Script | undefined;
  const contentModule = (): Script => (generated ??= read(join(root, CONTENT_MODULE)));
  return [...rules.toSorted(), ...others.toSorted()].filter(existsSync).flatMap((path) => {
    const script = read(path);
    if (!script.sound) return [];
    const findings = ['content', 'bundles'].flatMap((name) =>
      script
        .usesOfImport('#content', name)
        .flatMap((use) => misspellings(script, use, name, literalOf(contentModule(), name))),
    );
    if (rules.includes(path)) findings.push(...hazardsIn(script, path, root));
    const file = relativePath(root, path);
    return findings
      .toSorted(([a], [b]) => a.start - b.start)
      .map(([node, { code, problem, remedy }]) => ({
        file,
        code,
        problem: `${file}:${script.placeOf(node)} ${problem}`,
        remedy,
      }));
  });
}

/** All of a cooked game's own code: what its rules reach, and what lies in its views' folders. */
export async function reviewGame(root: string): Promise<Problem[]> {
  const paths = VIEW_FOLDERS.map((folder) => join(root, folder))
    .filter(existsSync)
    .flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }));
  const scripts = paths.filter((entry) => entry.isFile() && SCRIPT.test(entry.name));
  return reviewCode(
    root,
    await ownRules(root),
    scripts.map(({ parentPath, name }) => join(parentPath, name)),
  );
}

function read(file: string): Script {
  return new Script(file, new TextDecoder().decode(readFileSync(file)));
}

function hazardsIn(script: Script, file: string, root: string): Finding[] {
  const findings: Finding[] = [];
  const note = (node: Node, ...hazards: (Hazard | undefined)[]): void => {
    for (const hazard of hazards) if (hazard) findings.push([node, hazard]);
  };
  for (const use of script.globals)
    if (script.isModule || !COMMON_JS.has(use.name)) note(use, ...table.globalHazards(use));
  for (const node of script.nodes) {
    if (node.type === 'MemberExpression') note(node.property, table.methodHazard(node));
    if (globalName(script, node) === 'Math')
      for (const alias of aliasesOf(script, node)) note(alias, ...table.globalHazards(alias, 'Math'));
    const source = importedBy(script, node);
    const specifier = source && table.nameOf(source, true);
    if (specifier) note(source, table.importHazard(specifier, file, root));
  }
  return findings;
}

function importedBy(script: Script, node: Node): Node | null | undefined {
  if (node.type === 'CallExpression' && globalName(script, node.callee) === 'require')
    return node.arguments[0];
  return 'source' in node ? node.source : undefined;
}

/** The uses of `short` after `const short = value`. */
function aliasesOf(script: Script, value: Node): Node[] {
  const { parent } = table.outermost(value);
  if (parent?.type !== 'VariableDeclarator' || parent.parent?.type !== 'VariableDeclaration') return [];
  return parent.parent.kind === 'const' ? script.usesOf(parent.id) : [];
}

/** The object that the generated module exports by this name. */
function literalOf({ nodes }: Script, name: string): Node | undefined {
  return nodes.find((node) => {
    const { parent } = node.type === 'ObjectExpression' ? table.outermost(node) : { parent: undefined };
    return parent?.type === 'VariableDeclarator' && table.nameOf(parent.id, false) === name;
  });
}

/** Follows a use of a folder of content, such as `content.enemies.bat`, as far as its names are spelt out. */
function misspellings(script: Script, use: Node, path: string, folder: Node | undefined): Finding[] {
  if (folder?.type !== 'ObjectExpression') return [];
  const entries = new Map(
    folder.properties.flatMap((one) =>
      one.type === 'Property' ? [[table.nameOf(one.key, false)!, one.value]] : [],
    ),
  );
  const parent = table.outermost(use).parent!;
  const own = table.membersTaken(use).flatMap((name): Finding[] => {
    if (name === undefined) return [];
    const isMember = parent.type === 'MemberExpression';
    if (entries.has(name))
      return isMember ? misspellings(script, parent, `${path}.${name}`, entries.get(name)) : [];
    if (name in Object.prototype) return [];
    const remedy = entries.size > 0 ? suggest(name, [...entries.keys()]) : 'Add it to content/.';
    return [
      [
        isMember ? parent.property : parent,
        { code: 'content-unknown', problem: `${path} has no "${name}".`, remedy },
      ],
    ];
  });
  return [...own, ...aliasesOf(script, use).flatMap((alias) => misspellings(script, alias, path, folder))];
}
