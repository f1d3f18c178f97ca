import type { Command } from '../api.ts';
import type { MenuEntry, MenuItem } from '../widgets/index.ts';
import { hintOf } from './shortcuts.ts';

const FIRST_MENUS = ['File', 'Edit', 'Entity', 'View', 'Play'];
const LAST_MENUS = ['Window', 'Help'];

export function isEnabled({ enabled }: Command): boolean {
  return !enabled || enabled();
}

export function itemOf(command: Command): MenuItem {
  const { title, icon, run } = command;
  return {
    title,
    icon,
    run,
    hint: hintOf(command),
    disabled: !isEnabled(command),
    checked: command.checked?.(),
  };
}

/** The menu bar's. Those that plug-ins make come before Window. */
export function menuNames(commands: readonly Command[]): string[] {
  const used = new Set(commands.flatMap(({ menu }) => (menu ? [menu.split('/')[0]!] : [])));
  const own = [...used].filter((name) => !LAST_MENUS.includes(name));
  return [...new Set([...FIRST_MENUS, ...own, ...LAST_MENUS])].filter((name) => used.has(name));
}

/** A submenu stands in the group of its first command. */
export function menuAt(commands: readonly Command[], path: string): MenuEntry[] {
  const groups = new Map<string | undefined, MenuItem[]>();
  const submenus = new Set<string>();
  const put = ({ group }: Command, item: MenuItem): unknown =>
    groups.set(group, [...(groups.get(group) ?? []), item]);
  for (const command of commands) {
    if (command.menu === path) put(command, itemOf(command));
    if (!command.menu?.startsWith(`${path}/`)) continue;
    const title = command.menu.slice(path.length + 1).split('/')[0]!;
    if (!submenus.has(title)) put(command, { title, items: menuAt(commands, `${path}/${title}`) });
    submenus.add(title);
  }
  return [...groups.values()].flatMap((items): MenuEntry[] => ['-', ...items]).slice(1);
}
