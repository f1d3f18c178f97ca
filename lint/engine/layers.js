import { isBuiltin } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { visitImports } from '../imports.js';
import {
  BACK_ENDS,
  GAME_FOLDER,
  GAME_PACKAGES,
  LAYERS,
  PICKS_BACK_ENDS,
  RUNS_IN_NODE,
} from './layer-table.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
/** The editor's own index is its server, which a page can't load. */
const EDITOR_PAGE = 'src/tools/editor/page/index.ts';
const ENTRY_POINT = /^src\/[^/]+$/;

/** Enforces the layer table. Paths below are relative to the repository, with forward slashes. */
export const layers = {
  create(context) {
    const file = path.relative(ROOT, context.filename).replaceAll(path.sep, '/');
    if (!file.startsWith('src/') && !GAME_FOLDER.test(file)) return {};
    if (file.startsWith('src/') && !ENTRY_POINT.test(file) && !moduleOf(file)) {
      const message =
        'This file is in no known module. Move it, or add its module to lint/engine/layer-table.js.';
      return { Program: (node) => context.report({ node, message }) };
    }
    return visitImports((specifier, node) => {
      const message = importProblem(file, specifier);
      if (message) context.report({ node, message });
    });
  },
};

function importProblem(file, specifier) {
  if (specifier === undefined) {
    return PICKS_BACK_ENDS.test(file) ? undefined : "A computed import can't be checked. Name the file.";
  }
  const target = specifier.startsWith('.') ? path.posix.join(path.posix.dirname(file), specifier) : undefined;
  const game = GAME_FOLDER.exec(file)?.[0];
  if (game) {
    const allowed = target ? target.startsWith(game) : GAME_PACKAGES.test(specifier);
    return allowed
      ? undefined
      : 'A game imports only its own files, tickwright, #content, #project and vitest.';
  }
  return target ? sourceProblem(file, target) : packageProblem(file, specifier);
}

function packageProblem(file, specifier) {
  if ((specifier.startsWith('node:') || isBuiltin(specifier)) && !RUNS_IN_NODE.test(file)) {
    return 'Only tools, the Node hosts and the Node back ends may import from Node.';
  }
  if (/^tickwright(?:\/|$)/.test(specifier))
    return "The engine doesn't import itself by name. Import the module's index.ts.";
  return undefined;
}

function sourceProblem(file, target) {
  const from = moduleOf(file);
  const to = moduleOf(target);
  if (!to) {
    if (ENTRY_POINT.test(target))
      return from && "A module can't import a public entry point. Import the module's index.ts.";
    // Tools read the package's own files, such as package.json.
    if (from?.layer === 'tools' && !target.startsWith('src/')) return undefined;
    return `${target} is in no known module.`;
  }

  const backEnd = BACK_ENDS.map((pattern) => pattern.exec(target)?.groups).find(Boolean);
  if (backEnd && !file.startsWith(backEnd.home)) {
    if (!PICKS_BACK_ENDS.test(file)) return 'Only a host or a tool picks a back end. Take it as an argument.';
    return backEnd.entry ? undefined : `Import this back end through ${backEnd.home}index.ts.`;
  }

  if (from?.name === to.name) return undefined;
  if (from && !mayImport(from, to))
    return `${from.name} may not import ${to.name}. See lint/engine/layer-table.js.`;
  const index = `src/${to.name}/index.ts`;
  if (from === undefined && target === EDITOR_PAGE) return undefined;
  return target === index ? undefined : `Import ${to.name} through ${index}.`;
}

function mayImport(from, to) {
  return from.layer === to.layer
    ? to.position < from.position
    : LAYERS[from.layer].imports.includes(to.layer);
}

function moduleOf(file) {
  const [top, layer, folder] = file.split('/');
  const position = top === 'src' ? (LAYERS[layer]?.modules?.indexOf(folder) ?? -1) : -1;
  return position < 0 ? undefined : { layer, position, name: `${layer}/${folder}` };
}
