import { isBuiltin } from 'node:module';
import path from 'node:path';
import { visitImports } from './imports.js';

/** Keeps a game's rules from importing what is missing on a server or in a browser. */
export const rulesImports = {
  create(context) {
    return visitImports((specifier, node) => {
      if (specifier === undefined) return;
      if (isBuiltin(specifier)) {
        context.report({
          node,
          message: 'Rules also run in a browser, and do no I/O. Remove this Node import.',
        });
      } else if (isView(specifier, context.filename)) {
        context.report({
          node,
          message: "Rules run without a view, so they can't import it. Send an event that the view reads.",
        });
      }
    });
  },
};

function isView(specifier, importer) {
  if (!specifier.startsWith('.')) return /^tickwright\/view(?:\/|$)/.test(specifier);
  const folders = path.dirname(importer).split(path.sep);
  const project = folders.slice(0, folders.lastIndexOf('rules')).join(path.sep);
  const target = path.resolve(path.dirname(importer), specifier);
  return path.relative(project, target).split(path.sep)[0] === 'view';
}
