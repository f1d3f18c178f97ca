import { computed, effect, untracked } from '@preact/signals';
import type { Plugin } from '../api.ts';
import css from './assets.css?inline';
import { addAssetCommands } from './commands.ts';
import { droppedFiles, holdsFiles, importFiles } from './importing.tsx';
import { libraryOf } from './library.ts';
import { AssetsPanel } from './panel.tsx';
import { acceptMaterials } from './wearing.ts';

export const assetsPlugin: Plugin = (editor) => {
  const library = libraryOf(editor);
  const refresh = (): void => void library.refresh();
  const badge = computed(() => library.all.value.filter((file) => file.problems).length);
  editor.addStyles(css);
  editor.addPanel({ id: 'assets', title: 'Assets', icon: 'folder', badge, component: AssetsPanel });
  addAssetCommands(library);

  // Left alone, the browser would open a dropped file in place of the editor.
  const ending = new AbortController();
  const { signal } = ending;
  addEventListener('dragover', (event) => holdsFiles(event) && event.preventDefault(), { signal });
  addEventListener(
    'drop',
    (event) => {
      if (event.defaultPrevented || !holdsFiles(event)) return;
      event.preventDefault();
      droppedFiles(event)
        .then((files) => importFiles(library, files, library.folder.peek()))
        .catch(editor.report);
    },
    { signal },
  );
  // An empty folder that is made elsewhere sets off no cook.
  addEventListener('focus', refresh, { signal });

  refresh();
  const stops = [
    () => ending.abort(),
    editor.server.on('project.cooked', refresh),
    editor.server.onStatus((isConnected) => isConnected && refresh()),
    acceptMaterials(editor),
    effect(() => {
      const path = library.inspected.value?.path;
      untracked(() => path && library.selection.value.at(-1) !== path && library.reveal([path]));
    }),
  ];
  return () => stops.forEach((stop) => stop());
};
