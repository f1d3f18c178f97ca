import type { Frame } from '../../../view/screens/index.ts';
import type { Display } from '../display.ts';
import type { MountedGame } from '../mounted-game.ts';
import { StatsPanel } from './stats-panel.ts';

type Target = MountedGame | Pick<Frame, 'signal'>;

const panels = /* @__PURE__ */ new WeakMap<Display, StatsPanel>();

/**
 * Shows frame times, draws, GPU times and memory over a game, until the result is called. It takes a mounted game,
 * or a view's frame, whose end hides it. Without a page it does nothing.
 */
export function showStats(target: Target): () => void {
  const display = displayOf(target);
  const signals = [display?.lifetime.signal, 'signal' in target ? target.signal : undefined];
  if (!display || signals.some((signal) => signal?.aborted)) return () => {};
  if (!panels.has(display)) panels.set(display, new StatsPanel(display));
  const hide = (): void => {
    for (const signal of signals) signal?.removeEventListener('abort', hide);
    hideOn(display);
  };
  for (const signal of signals) signal?.addEventListener('abort', hide);
  return hide;
}

export function toggleStats(game: MountedGame): void {
  if (panels.has(displayOf(game)!)) hideOn(displayOf(game)!);
  else showStats(game);
}

function hideOn(display: Display): void {
  panels.get(display)?.dispose();
  panels.delete(display);
}

/** Both have it, and neither offers it to a game. */
function displayOf(target: Target): Display | undefined {
  return (target as object as { readonly display?: Display }).display;
}
