import { button, column, dialog, label, row, type Screen } from 'tickwright/ui';
import type { Ending } from '../../panels/index.ts';
import type { App } from '../app.ts';
import { headline } from '../hud/rows.ts';
import { TONES } from '../look.ts';
import type { Flow } from './flow.ts';

export function endingScreen(app: App, flow: Flow, ending: Ending): Screen {
  const { title, text, tone, facts } = ending;
  return {
    name: 'ending',
    overlay: true,
    layer: { backdrop: true },
    open(screen) {
      app.play(tone === 'good' ? 'won' : 'lost');
      screen.onBack = flow.title;
      return dialog(
        { title, width: 480, gap: 16, color: TONES[tone], borderColor: TONES[tone] },
        label(text, { color: 'text', size: 15, lineHeight: 1.5 }),
        column(
          { gap: 6, padding: 14, radius: 6, fill: 'well', color: 'muted' },
          facts.map((fact) => headline(() => fact)),
        ),
        row(
          { gap: 8, justify: 'end', wrap: true },
          button('Title', flow.title),
          button('Saved games', () => flow.saves(false)),
          button('New game', flow.begin, { variant: 'primary', autofocus: true }),
        ),
      );
    },
  };
}
