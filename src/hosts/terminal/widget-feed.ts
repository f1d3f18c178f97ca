import type { CellInput, MouseButton } from '../../view/cells/index.ts';
import type { MouseControl } from '../../view/devices/index.ts';
import type { TerminalEvent } from './events.ts';

const BUTTONS: Partial<Record<MouseControl, MouseButton>> = {
  mouseLeft: 'left',
  mouseMiddle: 'middle',
  mouseRight: 'right',
};
/** Only the kitty protocol reports these by themselves, and a menu must be the same without it. */
const MODIFIER = /^(?:Shift|Control|Alt|Meta|\w+Lock)$/;

/** Queues a terminal's event for the regions of a grid. */
export function feedWidgets(input: CellInput, event: TerminalEvent): void {
  if (event.kind === 'key') {
    if (event.phase !== 'release' && !event.meta && !MODIFIER.test(event.key)) input.key(event);
  } else if (event.kind === 'button') {
    const button = BUTTONS[event.button];
    if (button) input[event.down ? 'press' : 'release'](event.x, event.y, button);
  } else if (event.kind === 'paste') input.paste(event.text);
  else if (event.kind === 'move') input.move(event.x, event.y);
  else if (event.kind === 'wheel' && event.down) input.wheel(event.x, event.y, event.down);
}
