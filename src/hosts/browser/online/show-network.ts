import { Panels, type PanelTarget } from '../panels.ts';
import { NetworkPanel } from './network-panel.ts';

export const networkPanels: Panels = /* @__PURE__ */ new Panels(NetworkPanel);

/** Shows ping, loss, corrections and traffic over a game, until the result is called. It takes what `showStats` does. */
export function showNetwork(target: PanelTarget): () => void {
  return networkPanels.show(target);
}
