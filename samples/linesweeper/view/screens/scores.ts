import { button, dialog, each, label, row, scroll, when, type UiNode, type Screen } from 'tickwright/ui';
import type { App } from '../app.ts';
import type { HighScore } from '../../shared/scores.ts';

export function scoresScreen(app: App): Screen {
  const { store, t } = app;
  const table = (): UiNode =>
    scroll(
      { role: 'list', label: () => t('menu.scores') },
      each(
        () => store.values.scores,
        (score, rank) => line(app, score, rank),
      ),
    );
  const empty = (): UiNode =>
    label(() => t('scores.none'), { color: 'muted', textAlign: 'center', margin: [24, 0] });
  return {
    name: 'scores',
    open: (screen) =>
      dialog(
        { title: () => t('menu.scores'), width: 440 },
        when(() => store.values.scores.length > 0, table, empty),
        button(() => t('menu.back'), screen.close),
      ),
  };
}

function line({ store, locale, t }: App, { name, points, lines }: HighScore, rank: number): UiNode {
  return row(
    {
      role: 'listitem',
      gap: 10,
      padding: [8, 10],
      radius: 8,
      fill: rank === store.rank ? 'selection' : undefined,
    },
    label(rank + 1, { width: 22, shrink: 0, color: 'muted', textAlign: 'end' }),
    label(() => name.trim() || t('scores.nobody'), { grow: 1, basis: 0, maxLines: 1 }),
    label(() => t('scores.lines', { lines }), { color: 'muted', size: 13, shrink: 0 }),
    label(() => locale.number(points), {
      minWidth: 72,
      shrink: 0,
      bold: true,
      textAlign: 'end',
      color: rank === 0 ? 'accent' : 'text',
    }),
  );
}
