import {
  button,
  column,
  dialog,
  label,
  row,
  scroll,
  textField,
  type UiNode,
  type Screen,
} from 'tickwright/ui';
import { COUNT_TICKS } from '../../rules/round.ts';
import { Round, Score } from '../../rules/state.ts';
import type { App } from '../app.ts';
import { NAME_LENGTH } from '../store.ts';
import type { Flow } from './flow.ts';

export function resultsScreen(app: App, flow: Flow): Screen {
  const { frame, store, locale, t } = app;
  const half = { grow: 1, basis: 0 };
  const figure = (title: () => string, value: number | string): UiNode =>
    column(
      half,
      label(title, { color: 'muted', size: 12, maxLines: 1 }),
      label(value, { bold: true, size: 20 }),
    );

  return {
    name: 'results',
    overlay: true,
    layer: { backdrop: '#040a1270' },
    open(screen) {
      const { phase, age } = frame.game.get(Round);
      const { points, level, lines, fours, spins, bestCombo } = frame.game.get(Score);
      const { rank } = store;
      screen.onBack = flow.title;
      return dialog(
        { title: () => t(phase === 'won' ? 'results.won' : 'results.lost'), width: 360, textAlign: 'center' },
        scroll(
          { gap: 12, padding: 6, margin: -6 },
          column(
            label(() => locale.number(points), { size: 48, bold: true, color: 'accent' }),
            rank !== undefined && label(() => t('results.rank', { rank: rank + 1 }), { color: 'focus' }),
          ),
          column(
            { fill: 'well', radius: 12, padding: [12, 4], gap: 10 },
            row(
              figure(() => t('hud.level'), level),
              figure(() => t('hud.lines'), lines),
              figure(() => t('results.time'), clock((age - COUNT_TICKS) / frame.host.project.tickRate)),
            ),
            row(
              figure(() => t('results.fours'), fours),
              figure(() => t('results.spins'), spins),
              figure(() => t('results.combo'), bestCombo),
            ),
          ),
          rank !== undefined &&
            textField(
              () => t('results.name'),
              () => store.values.name,
              (name) => store.sign(name),
              { textAlign: 'start', maxLength: NAME_LENGTH, placeholder: () => t('scores.nobody') },
            ),
          button(() => t('results.again'), flow.play, { variant: 'primary', autofocus: true }),
          row(
            { gap: 10 },
            button(() => t('results.watch'), flow.watch, half),
            button(() => t('results.title'), flow.title, half),
          ),
        ),
      );
    },
  };
}

function clock(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${`${Math.floor(seconds % 60)}`.padStart(2, '0')}`;
}
