import {
  button,
  choice,
  column,
  heading,
  label,
  match,
  row,
  scroll,
  type Child,
  type Screen,
} from 'tickwright/ui';
import { isUnderWay, LAST_LEVEL, Round, Tape } from '../../rules/state.ts';
import type { App } from '../app.ts';
import { LAMP } from '../../shared/palette.ts';
import type { Flow } from './flow.ts';
import { scoresScreen } from './scores.ts';
import { optionsScreen } from './settings.ts';

const LEVELS = Array.from({ length: LAST_LEVEL }, (_, i) => ({ value: i + 1, text: `${i + 1}` }));

export function titleScreen(app: App, flow: Flow): Screen {
  const { frame, screens, store, t, ui } = app;
  const room = (side: 'width' | 'height'): number => frame.screen[side] / ui.scale;
  const isLow = (): boolean => room('height') < 480;

  function lastRound(): 'unfinished' | 'finished' | 'none' {
    if (frame.game.get(Tape).complete) return 'finished';
    return isUnderWay(frame.game.get(Round)) ? 'unfinished' : 'none';
  }

  function menu(last: ReturnType<typeof lastRound>): Child {
    const first = { variant: 'primary', autofocus: true, size: 19, minHeight: 52 } as const;
    const half = { grow: 1, basis: 0, padding: [4, 8] } as const;
    return [
      last === 'unfinished'
        ? [button(() => t('menu.continue'), flow.resume, first), button(() => t('menu.newGame'), flow.play)]
        : button(() => t('menu.play'), flow.play, first),
      choice(
        () => t('menu.firstLevel'),
        LEVELS,
        () => store.values.firstLevel,
        (firstLevel) => store.set({ firstLevel }),
        { fill: 'control' },
      ),
      last === 'finished' && button(() => t('menu.watch'), flow.watch),
      row(
        { gap: 10 },
        button(
          () => t('menu.scores'),
          () => screens.push(scoresScreen(app)),
          half,
        ),
        button(
          () => t('menu.settings'),
          () => screens.push(optionsScreen(app)),
          half,
        ),
      ),
    ];
  }

  return {
    name: 'title',
    pauses: true,
    layer: { label: 'LineSweeper' },
    open: () =>
      column(
        { anchor: 'fill', align: 'center', justify: 'center', padding: 12, gap: () => (isLow() ? 8 : 40) },
        column(
          { textAlign: 'center' },
          heading(['Line', { text: 'Sweeper', color: LAMP }], {
            size: () => Math.min(88, room('width') / 7.6, room('height') / 8),
          }),
          label(() => t('tagline'), { color: 'muted', size: 18, hidden: isLow }),
        ),
        scroll({ width: 330, maxWidth: '100%', gap: 10, padding: 6 }, match(lastRound, menu)),
        match(
          () => store.trouble,
          (trouble) =>
            trouble &&
            label(() => t(`menu.${trouble}`), { role: 'status', color: 'danger', textAlign: 'center' }),
        ),
        // It lifts the menu clear of the sea and, on a narrow screen, of the lighthouse.
        column({ height: () => (app.layout.upright ? '34%' : '12%'), shrink: 99 }),
      ),
  };
}
