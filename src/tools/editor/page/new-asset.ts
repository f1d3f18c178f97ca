import { effect } from '@preact/signals';
import { newEntityId, type Edit, type Preview } from '../../authoring/index.ts';
import type { Editor } from './api.ts';
import { sceneNameProblem } from './shell/file-names.ts';

const COOKING_MS = 20_000;

export interface NewAsset {
  /** Of the step. */
  readonly step: string;
  readonly name: string;
  readonly file: string;
  readonly text: string;
  /** Puts it in the active document, once it has been cooked. */
  use(preview: Preview): Edit;
}

export function assetNameProblem(editor: Editor, name: string): string | undefined {
  const names = Object.keys(editor.project.peek()?.manifest.assets ?? {});
  // An asset and a folder can't share a name.
  const holds = (outer: string, inner: string): boolean =>
    `${inner}/`.toLowerCase().startsWith(`${outer}/`.toLowerCase());
  const taken = names.find((other) => holds(name, other) || holds(other, name));
  return sceneNameProblem(name, []) ?? (taken && `The asset ${taken} has that name.`);
}

/** The first of `name`, `name-2` and so on that is free. */
export function freeAssetName(editor: Editor, name: string): string {
  const numbered = Array.from({ length: 99 }, (_, count) => (count > 0 ? `${name}-${count + 1}` : name));
  return numbered.find((one) => !assetNameProblem(editor, one)) ?? '';
}

/** Makes a file and uses it, as one step. It gives whether both were done. */
export async function createAsset(editor: Editor, asset: NewAsset): Promise<boolean> {
  const { step: name, file, text } = asset;
  const merge = newEntityId();
  const document = editor.document.peek();
  if (!editor.apply({ name, merge, operations: [{ op: 'createFile', file, text }] })) return false;
  if (!(await isCooked(editor, asset.name))) {
    editor.notify(
      `${file} was made, but the game hasn't loaded it. Mend what the console lists, and then add it.`,
      'warn',
    );
    return false;
  }
  const preview = editor.preview.peek();
  return (
    preview !== undefined && preview.path === document && editor.apply({ ...asset.use(preview), name, merge })
  );
}

function isCooked(editor: Editor, name: string): Promise<boolean> {
  let stop: () => void;
  let timer: ReturnType<typeof setTimeout>;
  return new Promise<boolean>((resolve) => {
    timer = setTimeout(resolve, COOKING_MS, false);
    stop = effect(() => void (editor.project.value?.manifest.assets[name] && resolve(true)));
  }).finally(() => {
    stop();
    clearTimeout(timer);
  });
}
