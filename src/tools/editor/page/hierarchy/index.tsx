import { effect } from '@preact/signals';
import type { Editor } from '../api.ts';
import { addAddingCommands } from './adding.ts';
import { addEntityCommands } from './commands.ts';
import css from './hierarchy.css?inline';
import { HierarchyPanel } from './panel.tsx';
import { addPrefabCommands } from './prefab-commands.ts';
import { Tree } from './tree.ts';

/** How long the scene stays unchanged before its slots are put in order. */
const RESTACK_DELAY_MS = 300;
/** In a larger scene the pause would be felt. */
const MOST_RESTACKED = 5000;

export function hierarchyPlugin(editor: Editor): void {
  const tree = new Tree(editor);
  editor.addStyles(css);
  addAddingCommands(tree);
  addEntityCommands(tree);
  const origins = addPrefabCommands(tree);
  editor.addPanel({
    id: 'hierarchy',
    title: 'Hierarchy',
    icon: 'hierarchy',
    place: 'left',
    component: () => <HierarchyPanel tree={tree} origins={origins} />,
  });

  // Slots decide only how flat things overlap.
  effect(() => {
    void editor.sourceRevision.value;
    const preview = tree.editable.value;
    if (!preview || preview.isStacked || preview.world.entityCount > MOST_RESTACKED) return undefined;
    if (editor.viewport.dimensions.value !== '2d') return undefined;
    const timer = setTimeout(() => preview.restack(), RESTACK_DELAY_MS);
    return () => clearTimeout(timer);
  });
}
