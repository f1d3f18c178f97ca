import { Panels, type PanelTarget } from '../panels.ts';
import { StatsPanel } from './stats-panel.ts';

export const statsPanels: Panels = /* @__PURE__ */ new Panels(StatsPanel);

/**
 * Shows frame times, draws, GPU times and memory over a game, until the result is called. It takes a mounted game,
 * or a view's frame, whose end hides it. Without a page it does nothing.
 */
export function showStats(target: PanelTarget): () => void {
  return statsPanels.show(target);
}
