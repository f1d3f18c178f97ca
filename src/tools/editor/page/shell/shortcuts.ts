import type { Command } from '../api.ts';

type Keystroke = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'>;

/** Where the focus is. */
export interface KeyContext {
  readonly panel?: string;
  /** A text field and the game have every key, and other controls those that work them. */
  readonly holder?: 'text' | 'game' | 'control';
}

export const IS_MAC: boolean = /Mac|iPhone|iPad/.test(globalThis.navigator?.platform ?? '');

const CONTROL_KEYS = /^(?: |Enter|Arrow\w+|Home|End|Page\w+)$/;
const NOT_TYPED = '[type=checkbox], [type=radio], [type=range], [type=color], [type=button], [type=file]';
const KEY_NAMES: Readonly<Record<string, string>> = {
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  Escape: 'Esc',
  Delete: 'Del',
};

/** `Mod++` names the plus key. */
const partsOf = (shortcut: string): string[] => shortcut.split(/\+(?!$)/);

export function shortcutsOf({ shortcut = [] }: Pick<Command, 'shortcut'>): readonly string[] {
  return typeof shortcut === 'string' ? [shortcut] : shortcut;
}

function matches(shortcut: string, stroke: Keystroke, isMac: boolean): boolean {
  const parts = partsOf(shortcut);
  const wanted = parts.pop()!.toLowerCase();
  const has = (name: string): boolean => parts.includes(name);
  const typed = stroke.key === ' ' ? 'space' : stroke.key.toLowerCase();
  // Another alphabet, Option and Shift all change the character, so then the key's place counts.
  const place = /^[a-z\d]$/.test(typed) ? undefined : /^(?:Key|Digit)(.)$/.exec(stroke.code)?.[1];
  const mayNeedShift = wanted.length === 1 && !/[a-z\d]/.test(wanted) && !has('Shift');
  return (
    (typed === wanted || place?.toLowerCase() === wanted) &&
    stroke.ctrlKey === (has('Ctrl') || (has('Mod') && !isMac)) &&
    stroke.metaKey === (has('Mod') && isMac) &&
    stroke.altKey === has('Alt') &&
    (mayNeedShift || stroke.shiftKey === has('Shift'))
  );
}

/** The commands that a keystroke could mean: a panel's own first, and then the latest added. */
export function commandsFor(
  commands: readonly Command[],
  stroke: Keystroke,
  { panel, holder }: KeyContext,
  isMac: boolean = IS_MAC,
): Command[] {
  const isPlain = !stroke.ctrlKey && !stroke.metaKey && !stroke.altKey;
  if (holder === 'control' && isPlain && CONTROL_KEYS.test(stroke.key)) return [];
  const isHeld = holder === 'text' || holder === 'game';
  if (isHeld && isPlain && stroke.key.length === 1) return [];
  return commands
    .filter((command) => !isHeld || command.everywhere)
    .filter(({ panels }) => !panels || panels.includes(panel!))
    .filter((command) => shortcutsOf(command).some((shortcut) => matches(shortcut, stroke, isMac)))
    .reverse()
    .sort((a, b) => Number(!a.panels) - Number(!b.panels));
}

export function keyContextOf(target: Element): KeyContext {
  const panel = target.closest('[data-panel]')?.getAttribute('data-panel') ?? undefined;
  if (target.closest('[data-game-keys]') || target.ownerDocument.pointerLockElement)
    return { panel, holder: 'game' };
  if (target.matches(`input:not(${NOT_TYPED}), textarea, :read-write`)) return { panel, holder: 'text' };
  const isControl = target.matches('input, select, button, a, summary, [role=tab], [role=slider]');
  return { panel, holder: isControl ? 'control' : undefined };
}

/** As this platform's menus write it. */
export function describeShortcut(shortcut: string, isMac: boolean = IS_MAC): string {
  const names: Readonly<Record<string, string>> = isMac
    ? { ...KEY_NAMES, Mod: '⌘', Ctrl: '⌃', Alt: '⌥', Shift: '⇧' }
    : { ...KEY_NAMES, Mod: 'Ctrl' };
  return partsOf(shortcut)
    .map((part) => names[part] ?? part)
    .join(isMac ? '' : '+');
}

export function hintOf(command: Pick<Command, 'shortcut'>): string | undefined {
  const [first] = shortcutsOf(command);
  return first && describeShortcut(first);
}
