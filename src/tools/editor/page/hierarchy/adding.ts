import { edits, type Placement } from '../../../authoring/index.ts';
import type { MenuEntry } from '../widgets/index.ts';
import { placementAfter } from './dropping.ts';
import { flatThings, SOLID_THINGS, type ReadyMade } from './ready-made.ts';
import type { Tree } from './tree.ts';

/** About how many pixels wide a new 2D thing is on the screen. */
const NEW_THING_PIXELS = 64;

export function addAddingCommands(tree: Tree): void {
  const { editor } = tree;
  const enabled = (): boolean => tree.editable.value !== undefined;
  editor.addCommand({
    id: 'entity.add.empty',
    title: 'Add an empty entity',
    icon: 'entity',
    menu: 'Entity',
    group: 'add',
    enabled,
    run: () => addThing(tree, emptyThing(tree)),
  });
  for (const dimensions of ['2D', '3D'] as const) {
    thingsOf(tree, dimensions, 1).forEach(({ id, title, icon, group }, at) =>
      editor.addCommand({
        id: `entity.add.${id}.${dimensions.toLowerCase()}`,
        title,
        icon,
        menu: `Entity/Add ${dimensions}`,
        group,
        enabled,
        run: () => addThing(tree, thingsOf(tree, dimensions)[at]!),
      }),
    );
  }
}

/** What can be added: the things of the viewport's dimensions, with the others and the prefabs in submenus. */
export function addMenu(tree: Tree, parent?: string): MenuEntry[] {
  const entriesOf = (things: readonly ReadyMade[]): MenuEntry[] =>
    things.flatMap((thing, at) => [
      ...(at > 0 && things[at - 1]!.group !== thing.group ? ['-' as const] : []),
      { title: thing.title, icon: thing.icon, run: () => addThing(tree, thing, parent) },
    ]);
  const isFlat = tree.editor.viewport.dimensions.peek() === '2d';
  const [usual, other] = isFlat ? (['2D', '3D'] as const) : (['3D', '2D'] as const);
  const prefabs = (tree.editable.peek()?.prefabs.names() ?? []).map((name) => ({
    title: name,
    run: () => tree.perform((preview) => edits.instantiate(preview, name, placementOf(tree, parent))),
  }));
  return [
    ...entriesOf([emptyThing(tree)]),
    { title: 'Prefab', icon: 'prefab', items: prefabs, disabled: prefabs.length === 0 },
    '-',
    ...entriesOf(thingsOf(tree, usual)),
    '-',
    { title: other, items: entriesOf(thingsOf(tree, other)) },
  ];
}

function thingsOf(tree: Tree, dimensions: '2D' | '3D', size?: number): readonly ReadyMade[] {
  return dimensions === '3D' ? SOLID_THINGS : flatThings(size ?? visibleSize(tree));
}

function visibleSize({ editor: { viewport } }: Tree): number {
  const size = 2 ** Math.round(Math.log2(NEW_THING_PIXELS * viewport.sight.unitsPerPixel(viewport.focus)));
  return size > 0 && size < Infinity ? size : 1;
}

function emptyThing({ editor }: Tree): ReadyMade {
  const components = editor.viewport.dimensions.peek() === '2d' ? { Transform2: {} } : { Transform3: {} };
  return { id: 'empty', title: 'Empty entity', icon: 'entity', group: '', components };
}

/** A child starts at its parent. Anything else goes where the user is looking, and is listed after the selection. */
export function placementOf(tree: Tree, parent: string | null | undefined): Placement {
  if (typeof parent === 'string') return { parent };
  const preview = tree.editable.peek();
  if (!preview || preview.isPrefab) return {};
  let top = tree.cursor.peek();
  while (top !== undefined && preview.parentOf(top) !== null) top = preview.parentOf(top)!;
  const { x, y, z } = tree.editor.viewport.focus;
  const round = (length: number): number => Math.round(length * 2) / 2;
  return {
    ...(top !== undefined && placementAfter(preview, top)),
    position: { x: round(x), y: round(y), z: round(z) },
  };
}

function addThing(tree: Tree, { id, title, components }: ReadyMade, parent?: string): void {
  const name = id === 'empty' ? 'Entity' : title;
  tree.perform((preview) => edits.add(preview, { name, ...components }, placementOf(tree, parent)));
}
