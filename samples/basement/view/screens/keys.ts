import type { OpenScreen } from 'tickwright/ui';
import type { Control } from 'tickwright/view';
import { PANELS, pauseAction } from '../../panels/index.ts';
import type { App } from '../app.ts';
import type { Hud } from '../hud/index.ts';
import { SPEEDS } from '../hud/status.ts';
import { helpScreen } from './help.ts';

const WAYS = [
  ['ArrowLeft', -1, 0],
  ['ArrowRight', 1, 0],
  ['ArrowUp', 0, -1],
  ['ArrowDown', 0, 1],
] as const;
/** Seconds before a held arrow repeats, and between repeats. */
const REPEAT = { delay: 0.25, interval: 0.05 };

/** The keys of the map. While a panel has the focus, the UI keeps the arrows, Tab, Enter, Space and Escape. */
export function followKeys(app: App, screen: OpenScreen, hud: Hud): void {
  const { frame, cursor } = app;
  const { devices } = frame;
  const changeSpeed = (steps: number): void =>
    void (frame.speed = SPEEDS[SPEEDS.indexOf(frame.speed) + steps] ?? frame.speed);
  const keys: (readonly [Control, () => unknown])[] = [
    ['Enter', () => (cursor.action ? app.order(cursor.action) : hud.focus('inspector'))],
    ['Tab', () => hud.focus('panel')],
    ['Space', () => app.order(pauseAction(frame.game))],
    ['Comma', () => changeSpeed(-1)],
    ['Period', () => changeSpeed(1)],
    ['KeyQ', () => cursor.turnTool(-1)],
    ['KeyE', () => cursor.turnTool(1)],
    ['KeyZ', () => cursor.zoom(-1)],
    ['KeyX', () => cursor.zoom(1)],
    ['KeyF', () => cursor.changeFloor()],
    ['KeyH', () => screen.stack.push(helpScreen())],
    ...PANELS.map((_, index) => [`Digit${index + 1}` as Control, () => (hud.panel = index)] as const),
  ];
  screen.onEnd(devices.claim(...[...keys, ...WAYS].map(([key]) => key)));

  let wait = 0;
  screen.eachFrame(() => {
    const struck = WAYS.filter(([key]) => devices.pressed(key));
    wait = struck.length > 0 ? REPEAT.delay : wait - frame.dt;
    const ways = wait > 0 ? struck : WAYS.filter(([key]) => devices.down(key));
    if (wait <= 0) wait = REPEAT.interval;
    for (const [, x, y] of ways) cursor.moveTo({ column: cursor.cell.column + x, row: cursor.cell.row + y });
    for (const [key, run] of keys) if (devices.pressed(key)) run();
  });
}
