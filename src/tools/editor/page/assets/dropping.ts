import { canMove, moveInto } from './changing.tsx';
import { droppedFiles, holdsFiles, importFiles } from './importing.tsx';
import { isAsset } from './kinds.ts';
import type { Library } from './library.ts';

type Handlers = Record<'onDragOver' | 'onDragLeave' | 'onDrop', (event: DragEvent) => void>;

/** Makes an element take files from the user's computer, and from the panel, into a folder. */
export function dropInto(library: Library, folder: string): Handlers {
  const takes = (event: DragEvent): boolean => {
    const paths = library.dragged.peek();
    return !event.defaultPrevented && (paths ? canMove(paths, folder) : holdsFiles(event));
  };
  const mark = ({ currentTarget }: DragEvent, isOver: boolean): void =>
    void (currentTarget as Element).toggleAttribute('data-drop', isOver);
  return {
    onDragOver(event) {
      mark(event, takes(event));
      if (takes(event)) event.preventDefault();
    },
    onDragLeave: (event) => mark(event, false),
    onDrop(event) {
      mark(event, false);
      if (!takes(event)) return;
      event.preventDefault();
      const paths = library.dragged.peek();
      const work = paths
        ? moveInto(library, paths, folder)
        : droppedFiles(event).then((files) => importFiles(library, files, folder));
      work.catch(library.editor.report);
    },
  };
}

/** It leaves the selection alone, so that the inspector keeps the fields that the drag is meant for. */
export function startDrag(library: Library, event: DragEvent, path: string): void {
  const paths = library.selection.peek().includes(path)
    ? library.selected.peek().map((one) => one.path)
    : [path];
  const files = paths.flatMap((one) => library.files.peek()!.get(one) ?? []);
  const assets = files.filter(isAsset).map(({ name, kind }) => ({ name, kind }));
  if (assets.length > 0) library.editor.startDrag(event, { kind: 'assets', assets });
  else event.dataTransfer!.setData('application/x-tickwright-files', '');
  library.dragged.value = paths;
  event.target!.addEventListener('dragend', () => (library.dragged.value = undefined), { once: true });
}
