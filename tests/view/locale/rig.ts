import { pathToFileURL } from 'node:url';
import { onTestFinished } from 'vitest';
import { createLog } from '../../../src/core/log/index.ts';
import { rules } from '../../../src/index.ts';
import { stringsImporter } from '../../../src/tools/cook/strings/importer.ts';
import { simulate } from '../../../src/tools/testing/index.ts';
import { scratchFolder, writeFiles } from '../../support/projects.ts';

/** Writes and cooks `.strings.json` files, given by name as bytes or as what follows their version. */
export async function cookStrings(sources) {
  const root = scratchFolder();
  const [assets, files, paths] = [{}, {}, new Map()];
  for (const [name, source] of Object.entries(sources)) {
    const path = `content/${name}.strings.json`;
    const bytes = Buffer.isBuffer(source) ? source : Buffer.from(JSON.stringify({ version: 1, ...source }));
    writeFiles(root, { [path]: bytes });
    paths.set(name, path);
    assets[name] = await stringsImporter.cook({
      path,
      bytes,
      report() {},
      emit(_, text) {
        files[name] = pathToFileURL(`${writeFiles(root, { [name]: text })}/${name}`).href;
        return name;
      },
    });
  }
  return { root, manifest: { assets }, files, paths };
}

/** A headless game with this view and these strings. `warnings` gains the code of each that is logged. */
export async function startView(view, { strings = {}, rules: given = rules({}), size = true, assets } = {}) {
  const { manifest, files, root } = await cookStrings(strings);
  const warnings = [];
  const log = createLog({ sink: { write: ({ fields, message }) => warnings.push(fields.code ?? message) } });
  const project = { id: 'rig', name: '', tickRate: 60, fingerprint: '', manifest, files, rules: given };
  const game = await simulate({ ...project, view: async () => view }, { view: size, log, assets });
  onTestFinished(() => game.dispose());
  return { game, frame: game.display.presenter.world, warnings, root };
}
