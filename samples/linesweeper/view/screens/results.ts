import {
  box,
  button,
  column,
  dialog,
  label,
  row,
  scroll,
  textField,
  type Child,
  type Screen,
  type UiNode,
} from 'tickwright/ui';
import { Round, Score } from '../../rules/state.ts';
import { clock, NAME_LENGTH } from '../../shared/scores.ts';
import type { App } from '../app.ts';
import type { Flow } from './flow.ts';

const SHARE = { grow: 1, basis: 0 };

export function resultsScreen(app: App, flow: Flow): Screen {
  const { frame, t, ui } = app;
  // On a phone that lies on its side, the two halves stand side by side.
  const isLow = (): boolean => frame.screen.height < 500 * ui.scale && frame.screen.width > 560 * ui.scale;
  const half = { gap: 12, justify: 'center', grow: 1, shrink: () => +isLow(), width: '100%' } as const;
  return {
    name: 'results',
    overlay: true,
    layer: { backdrop: '#040a1270' },
    open(screen) {
      const won = frame.game.get(Round).phase === 'won';
      screen.onBack = flow.title;
      return dialog(
        {
          title: () => t(won ? 'results.won' : 'results.lost'),
          width: () => (isLow() ? 660 : 360),
          textAlign: 'center',
        },
        scroll(
          box(
            { flow: () => (isLow() ? 'row' : 'column'), gap: 16, padding: 5 },
            column(half, achievements(app)),
            column(half, choices(app, flow)),
          ),
        ),
      );
    },
  };
}

function achievements({ frame, store, locale, t }: App): Child {
  const { points, level, lines, fours, spins, bestCombo } = frame.game.get(Score);
  const time = clock(frame.game.get(Round).age, frame.host.project.tickRate);
  const { rank } = store;
  const figure = (title: () => string, value: number | string): UiNode =>
    column(
      SHARE,
      label(title, { color: 'muted', size: 12, maxLines: 1 }),
      label(value, { bold: true, size: 20 }),
    );
  return [
    column(
      label(() => locale.number(points), { size: 48, bold: true, color: 'accent' }),
      rank !== undefined && label(() => t('results.rank', { rank: rank + 1 }), { color: 'focus' }),
    ),
    column(
      { fill: 'well', radius: 12, padding: [12, 4], gap: 10 },
      row(
        figure(() => t('hud.level'), level),
        figure(() => t('hud.lines'), lines),
        figure(() => t('results.time'), time),
      ),
      row(
        figure(() => t('results.fours'), fours),
        figure(() => t('results.spins'), spins),
        figure(() => t('results.combo'), bestCombo),
      ),
    ),
  ];
}

function choices({ store, t }: App, flow: Flow): Child {
  const small = { ...SHARE, padding: [4, 8] } as const;
  return [
    store.rank !== undefined &&
      textField(
        () => t('results.name'),
        () => store.values.name,
        (name) => store.sign(name),
        { textAlign: 'start', maxLength: NAME_LENGTH, placeholder: () => t('scores.nobody') },
      ),
    button(() => t('results.again'), flow.play, { variant: 'primary', autofocus: true }),
    row(
      { gap: 10 },
      button(() => t('results.watch'), flow.watch, small),
      button(() => t('results.title'), flow.title, small),
    ),
  ];
}
