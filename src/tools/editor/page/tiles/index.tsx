import { effect, untracked } from '@preact/signals';
import { maps } from '../../../authoring/index.ts';
import type { Plugin } from '../api.ts';
import { askForMap, askForSize, askForTileset } from './dialogs.tsx';
import { MODES, Painting, type Mode } from './painting.ts';
import { TilesPanel } from './panel.tsx';
import css from './tiles.css?inline';
import { paintTool } from './tool.ts';

const TURNS = [
  ['flipX', 'Flip sideways', 'flipX', 'H'],
  ['flipY', 'Flip upside down', 'flipY', 'V'],
  ['clockwise', 'Turn right', 'rotate', 'Z'],
  ['anticlockwise', 'Turn left', 'revert', 'Shift+Z'],
] as const;

export const tilesPlugin: Plugin = (editor) => {
  const painting = new Painting(editor);
  const panels = ['viewport', 'tiles'];
  const enabled = (): boolean => painting.ready !== undefined;
  editor.addStyles(css);
  editor.addPanel({
    id: 'tiles',
    title: 'Tiles',
    icon: 'tiles',
    component: () => <TilesPanel painting={painting} />,
  });
  editor.addTool(paintTool(painting));
  effect(() => void (painting.isActive && untracked(() => editor.showPanel('tiles'))));

  editor.addCommand({
    id: 'tiles.new',
    title: 'New tile map…',
    icon: 'tiles',
    menu: 'Entity',
    group: 'tracks',
    enabled: () => editor.preview.value !== undefined && !editor.viewport.game.value,
    run: () => askForMap(painting),
  });
  editor.addCommand({
    id: 'tiles.tileset',
    title: 'Tiles: Add a tileset…',
    icon: 'add',
    enabled,
    run: () => askForTileset(painting, painting.ready!),
  });
  editor.addCommand({
    id: 'tiles.resize',
    title: 'Tiles: Resize the map…',
    icon: 'scale',
    enabled,
    run: () => askForSize(painting, painting.ready!),
  });
  for (const [mode, { title, icon, shortcut }] of Object.entries(MODES))
    editor.addCommand({
      id: `tiles.${mode}`,
      title: `Tiles: ${title}`,
      icon,
      shortcut,
      panels,
      enabled,
      checked: () => painting.isActive && painting.mode.value === mode,
      run: () => painting.use(mode as Mode),
    });
  for (const [turn, title, icon, shortcut] of TURNS)
    editor.addCommand({
      id: `tiles.${turn}`,
      title: `Tiles: ${title}`,
      icon,
      shortcut,
      panels,
      enabled: () => painting.isActive && painting.canTurn(turn),
      run: () => painting.hold(maps.turned(painting.brush, turn)),
    });
};
