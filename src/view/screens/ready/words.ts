import type { Control } from '../../devices/index.ts';
import type { Frame } from '../../features/index.ts';
import { openLocale, type MessageValues } from '../../locale/index.ts';
import { openSystem } from '../../system/index.ts';
import { SCREEN_TEXTS, type ScreenTextKey } from './texts.ts';

/** Makes a text that follows the language. */
export type Say = (key: ScreenTextKey, values?: () => MessageValues) => () => string;

export function wordsOf(frame: Frame): Say {
  const locale = openLocale(frame);
  locale.addDefaults(SCREEN_TEXTS);
  return (key, values) => () => locale.t(key, values?.());
}

/** The game's message, or else an identifier as words: `hardDrop` gives "Hard drop". */
export function messageOr(frame: Frame, key: string, identifier: string): string {
  const locale = openLocale(frame);
  if (locale.has(key)) return locale.t(key);
  const words = identifier.replace(/(?<=[a-z])(?=[A-Z\d])|[_-]/g, ' ').toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** What a player calls a binding, such as `fire` or `move.up`. */
export function bindingTitle(frame: Frame, binding: string): string {
  const locale = openLocale(frame);
  const [, name = binding, part] = /^(.*)\.(\w+)$/.exec(binding) ?? [];
  if (locale.has(`action.${binding}`)) return locale.t(`action.${binding}`);
  const action = messageOr(frame, `action.${name}`, name);
  return part ? wordsOf(frame)('screens.part', () => ({ action, part }))() : action;
}

/** As on a US keyboard, for keys whose character the system hasn't told. */
const PUNCTUATION: Readonly<Record<string, string>> = {
  Backquote: '`',
  Minus: '-',
  Equal: '=',
  BracketLeft: '[',
  BracketRight: ']',
  Backslash: '\\',
  Semicolon: ';',
  Quote: "'",
  Comma: ',',
  Period: '.',
  Slash: '/',
};

const MARKED = [
  'south',
  'east',
  'west',
  'north',
  'leftBumper',
  'rightBumper',
  'leftTrigger',
  'rightTrigger',
  'select',
  'start',
];
/** What is printed on those buttons, by the maker's USB number or name in the pad's id. */
const MARKINGS: readonly (readonly [maker: RegExp, marks: string])[] = [
  [/054c|dualshock|dualsense/i, 'Cross Circle Square Triangle L1 R1 L2 R2 Share Options'],
  [/057e|joy-con/i, 'B A Y X L R ZL ZR Minus Plus'],
  [/^/, 'A B X Y LB RB LT RT View Menu'],
];

/** What a player calls a control: a key by what it types in their layout, and a button by what their pad shows. */
export function controlName(frame: Frame, control: Control, player = 0): string {
  const locale = openLocale(frame);
  const key = `control.${control}`;
  if (locale.has(key)) return locale.t(key);
  if (/^(?:Key|Digit|Intl)/.test(control) || control in PUNCTUATION) {
    // AZERTY's top row types signs, and is known by its digits all the same.
    const typed = control.startsWith('Digit') ? undefined : openSystem(frame).keyCharacter(control);
    const character = typed ?? PUNCTUATION[control] ?? control.replace(/^(?:Key|Digit|Intl)/, '');
    const capital = character.toUpperCase();
    return capital.length === 1 ? capital : character;
  }
  if (MARKED.includes(control)) {
    const own = frame.controls.devicesOf(player);
    const id = frame.devices.pads.find((pad) => pad.connected && own.includes(pad))?.id ?? '';
    return MARKINGS.find(([maker]) => maker.test(id))![1].split(' ')[MARKED.indexOf(control)]!;
  }
  const say = wordsOf(frame);
  if (control === 'Space') return say('screens.control.Space')();
  const [, group, way] = /^(Arrow|dpad|leftStick)(Left|Right|Up|Down)$/.exec(control) ?? [];
  if (group) {
    const action = say(`screens.control.${group}` as ScreenTextKey)();
    return say('screens.part', () => ({ action, part: way!.toLowerCase() }))();
  }
  const spoken = control.replace(/^(Shift|Control|Alt|Meta)(Left|Right)$/, '$2$1').replace('Control', 'Ctrl');
  return messageOr(frame, key, spoken);
}
