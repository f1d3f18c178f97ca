import {
  column,
  controlSettings,
  settingsScreen,
  slider,
  toggle,
  type UiNode,
  type Screen,
} from 'tickwright/ui';
import { HANDLING_LIMITS, SetHandling } from '../../rules/controls.ts';
import type { App } from '../app.ts';

/** The engine's settings screen, with the game's own settings above the bindings. */
export function optionsScreen(app: App): Screen {
  const { preferences, store, t } = app;
  return settingsScreen(preferences, {
    dialog: { width: 640, height: 680, maxHeight: '96%' },
    pages: [
      'sound',
      {
        title: () => t('handling.title'),
        content: (screen) =>
          column(
            toggle(
              () => t('handling.swap'),
              () => store.values.swapThumbs,
              (swapThumbs) => store.set({ swapThumbs }),
              { hidden: () => !app.touch },
            ),
            handlingSlider(app, 'delay'),
            handlingSlider(app, 'repeat'),
            controlSettings(screen, preferences),
          ),
      },
      'display',
    ],
  });
}

function handlingSlider({ frame, store, t }: App, name: 'delay' | 'repeat'): UiNode {
  const format = (ticks: number): string =>
    t('handling.time', { ms: (1000 * ticks) / frame.host.project.tickRate });
  return slider(
    () => t(`handling.${name}`),
    () => store.values.handling[name],
    (ticks) => {
      store.set({ handling: { [name]: ticks } });
      frame.send(SetHandling, store.values.handling);
    },
    { ...HANDLING_LIMITS[name], step: 1, format },
  );
}
