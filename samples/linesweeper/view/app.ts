import { createTheme, openPreferences, openScreens, openUi } from 'tickwright/ui';
import { openLocale, openSystem, type Frame } from 'tickwright/view';
import { content } from '#content';
import { layoutFor } from './layout.ts';
import { CORAL, FOAM, INK, LAMP, MINT, MIST } from '../shared/palette.ts';
import { Store } from './store.ts';

const THEME = createTheme({
  radius: 12,
  parts: { fieldValue: () => ({ minWidth: 60 }) },
  colors: {
    background: INK,
    surface: '#0d1c2b',
    well: INK,
    line: '#263d50',
    outline: '#6d8799',
    control: '#1b3145',
    controlHover: '#27435b',
    controlPressed: '#15283a',
    text: FOAM,
    muted: MIST,
    accent: LAMP,
    accentHover: '#ffd98f',
    onAccent: INK,
    danger: CORAL,
    selection: '#1f5560',
    focus: MINT,
    backdrop: '#040a12d8',
  },
});

/** What every part of the view shares. It is made again with the view, so no module keeps any state. */
export type App = ReturnType<typeof openApp>;

export function openApp(frame: Frame) {
  const ui = openUi(frame, { theme: THEME, space: 'canvas' });
  const system = openSystem(frame);
  const locale = openLocale(frame, content.strings.en);
  const screens = openScreens(frame);
  const store = new Store(frame);
  const app = {
    frame,
    ui,
    screens,
    store,
    locale,
    t: locale.t,
    preferences: openPreferences(frame, store.settings),
    layout: layoutFor(frame.screen, ui.safeArea, system.touchFirst),
    /** The player wants less motion: no sparks, no jolts, no flashes and a still sky. */
    get calm(): boolean {
      return ui.reducedMotion;
    },
    get touch(): boolean {
      return ui.lastDevice ? ui.lastDevice === 'touch' : system.touchFirst;
    },
    get wellShows(): boolean {
      return screens.names[0] === 'play';
    },
  };
  frame.eachFrame(() => (app.layout = layoutFor(frame.screen, ui.safeArea, app.touch)));
  return app;
}
