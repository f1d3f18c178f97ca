import type { Command } from '../api.ts';
import { SIDES, seenFrom, sideOf, type Side } from './camera.ts';
import type { Settings } from './memory.ts';
import type { ViewportState } from './state.ts';

type Switch = { [Name in keyof Settings]: Settings[Name] extends boolean ? Name : never }[keyof Settings];

const SIDE_KEYS: Record<Side, string> = {
  front: '1',
  back: 'Shift+1',
  right: '3',
  left: 'Shift+3',
  top: '7',
  bottom: 'Shift+7',
};

export function commandsOf(state: ViewportState): Command[] {
  const { editor, dimensions } = state;
  const panels = ['viewport'];
  const isSolid = (): boolean => dimensions.value === '3d';
  const toggle = (name: Switch, title: string, more: Partial<Command> = {}): Command => ({
    id: `viewport.${name}`,
    title,
    menu: 'View',
    group: 'show',
    checked: () => state.settings[name],
    run: () => state.set({ [name]: !state.settings[name] }),
    ...more,
  });
  const camera = { menu: 'View', group: 'camera' };
  return [
    {
      ...camera,
      id: 'viewport.frame',
      title: 'Frame the selection',
      icon: 'focus',
      shortcut: 'F',
      run: () => state.frame(),
    },
    {
      ...camera,
      id: 'viewport.frameAll',
      title: 'Frame everything',
      shortcut: 'Home',
      panels,
      run: () => state.frame([]),
    },
    {
      ...camera,
      id: 'viewport.dimensions',
      title: 'Switch between 2D and 3D',
      shortcut: '2',
      panels,
      run: () => state.moveTo({ dimensions: isSolid() ? '2d' : '3d' }),
    },
    {
      ...camera,
      id: 'viewport.actualSize',
      title: 'Zoom to 100%',
      shortcut: '0',
      panels,
      enabled: () => !isSolid(),
      run: () => state.moveTo({ flat: { ...state.flat, scale: state.pixelsPerUnit } }),
    },
    {
      ...camera,
      id: 'viewport.orthographic',
      title: 'Orthographic',
      shortcut: '5',
      panels,
      enabled: isSolid,
      checked: () => isSolid() && state.solid.projection !== 'perspective',
      run() {
        const { solid } = state;
        state.moveTo({
          solid: {
            ...solid,
            projection: solid.projection === 'perspective' ? 'orthographic' : 'perspective',
          },
        });
      },
    },
    ...(Object.keys(SIDES) as Side[]).map((side) => ({
      id: `viewport.${side}`,
      title: `Look from the ${side}`,
      menu: 'View/Along an axis',
      group: 'camera',
      shortcut: SIDE_KEYS[side],
      panels,
      enabled: isSolid,
      checked: () => isSolid() && sideOf(state.solid) === side,
      run: () => state.moveTo({ solid: seenFrom(state.solid, side) }),
    })),
    toggle('grid', 'Grid', { shortcut: 'Shift+G', panels }),
    toggle('icons', 'Icons'),
    toggle('colliders', 'All colliders', { shortcut: 'C', panels }),
    toggle('headlamp', 'Headlamp', { enabled: isSolid }),
    toggle('effects', 'The game’s effects', { enabled: isSolid }),
    {
      id: 'viewport.trace',
      title: 'Path tracing',
      icon: 'rays',
      menu: 'View',
      group: 'show',
      shortcut: 'Shift+T',
      panels,
      enabled: () => isSolid() && state.canTrace,
      checked: () => state.traces.value,
      run: () => (state.traces.value = !state.traces.value),
    },
    toggle('snap', 'Snap', { group: 'moving', shortcut: 'S', panels }),
    toggle('local', 'Local axes', { group: 'moving', shortcut: 'X', panels }),
    toggle('ownPivots', 'Turn and scale each about its own origin', { group: 'moving' }),
    {
      id: 'viewport.deselect',
      title: 'Select nothing',
      shortcut: 'Escape',
      panels,
      enabled: () => editor.selection.value.length > 0,
      run: () => editor.select([]),
    },
  ];
}
