import { ROW_HEIGHT } from '../widgets/index.ts';
import type { Tree } from './tree.ts';

/** The keys that move about the tree. Those that edit are commands' shortcuts. */
export function onTreeKey(tree: Tree, event: KeyboardEvent): void {
  if (event.target !== event.currentTarget) return;
  const action = actionOf(tree, event);
  if (!action) return;
  event.preventDefault();
  action();
}

function actionOf(tree: Tree, event: KeyboardEvent): (() => void) | undefined {
  const { editor } = tree;
  const { key, shiftKey, altKey } = event;
  const rows = tree.rows.peek();
  if (rows.count === 0) return undefined;
  if (event.ctrlKey || event.metaKey) return key === 'a' && !shiftKey ? () => tree.chooseAll() : undefined;
  const cursor = tree.cursor.peek();
  const index = cursor === undefined ? -1 : rows.indexOf(cursor);
  const goTo = (to: number): void =>
    tree.choose(rows.at(Math.max(0, Math.min(rows.count - 1, to))).path, { range: shiftKey });

  const page = Math.floor((event.currentTarget as HTMLElement).clientHeight / ROW_HEIGHT) - 1;
  const steps: Record<string, number> = {
    ArrowUp: -1,
    ArrowDown: 1,
    PageUp: -page,
    PageDown: page,
    Home: -Infinity,
    End: Infinity,
  };
  if (Object.hasOwn(steps, key)) return altKey ? undefined : () => goTo(index + steps[key]!);
  if (index < 0) return undefined;

  const { path, expanded } = rows.at(index);
  const parent = editor.source.peek()!.parentOf(path);
  switch (key) {
    case 'ArrowRight':
      if (expanded === false || altKey) return () => tree.expand([path], true, altKey);
      return () => expanded && goTo(index + 1);
    case 'ArrowLeft':
      if (expanded && !tree.query.peek()) return () => tree.expand([path], false, altKey);
      return () => parent !== null && tree.choose(parent);
    case 'Enter':
      return () => editor.viewport.frame();
    case ' ':
      return () => editor.run('entity.active');
    case 'Escape':
      return () => editor.select([]);
    default:
      return undefined;
  }
}
