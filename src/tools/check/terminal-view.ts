import { createLog, memorySink } from '../../core/log/index.ts';
import { Random } from '../../core/math/index.ts';
import type { Project } from '../../runtime/game/index.ts';
import type { TerminalView } from '../../view/terminal/index.ts';
import { simulateTerminal, type TestTerminal } from '../testing/index.ts';

const DEFAULT_FRAMES = 600;
/** Menus lie behind these, so they come up as often as all the characters together. */
const NAMED_KEYS = [
  ...'Enter Enter Escape Tab Shift+Tab Space Backspace Delete Home End PageUp PageDown'.split(' '),
  ...'ArrowUp ArrowDown ArrowLeft ArrowRight'.split(' '),
];
const CHARACTERS = 'abcdefghijklmnopqrstuvwxyz0123456789?+-=[]<>,./QS';
const AWKWARD_TEXT = '地下室 e\u0301 👩‍💻\t\x1b[2J\n';

/** Plays a terminal view with random keys, clicks and window sizes, the same each time, and throws what it throws. */
export async function playTerminalView(
  project: Project,
  view: TerminalView,
  frames: number = DEFAULT_FRAMES,
): Promise<void> {
  const random = new Random('terminal');
  const smallest = view.minSize ?? { width: 1, height: 1 };
  const rejections: unknown[] = [];
  const hear = (reason: unknown): void => void rejections.push(reason);
  const terminal = await simulateTerminal(project, view, {
    width: Math.max(80, smallest.width),
    height: Math.max(24, smallest.height),
    log: createLog({ sink: memorySink() }),
  });
  process.on('unhandledRejection', hear);
  try {
    for (let left = Math.min(frames, DEFAULT_FRAMES); left > 0 && rejections.length === 0; left -= 2) {
      if (random.chance(0.03)) {
        const spare = random.pick([0, 1, 50, 150]);
        terminal.resize(smallest.width + spare, smallest.height + (spare >> 1));
      } else act(terminal, random);
      await terminal.settle();
    }
  } finally {
    process.off('unhandledRejection', hear);
    await terminal.close();
  }
  if (rejections.length > 0) throw rejections[0];
}

function act(terminal: TestTerminal, random: Random): void {
  const { width, height } = terminal.grid;
  const cell = { x: Math.floor(random.range(0, width)), y: Math.floor(random.range(0, height)) };
  const roll = random.next();
  if (roll < 0.4) terminal.press(random.pick(NAMED_KEYS));
  else if (roll < 0.8) terminal.press(random.pick(CHARACTERS));
  else if (roll < 0.93) terminal.click(cell, random.chance(0.8) ? 'left' : 'right');
  else if (roll < 0.98) terminal.wheel(cell, random.sign());
  else terminal.paste(AWKWARD_TEXT);
}
