import { box, button, column, heading, label, row, spacer, type Screen } from 'tickwright/ui';
import { LEVELS } from '../../rules/levels.ts';
import { Run } from '../../rules/state.ts';
import type { App } from '../app.ts';
import { clockOf, PIXELS, SLIM } from '../look.ts';
import type { Flow } from './flow.ts';

const line = (name: string, value: string | number) =>
  row(label(name, { color: 'muted' }), spacer(), label(value));

export function resultsScreen({ frame, records }: App, flow: Flow): Screen {
  return {
    name: 'results',
    overlay: true,
    pauses: false,
    open(screen) {
      const { level, ticks, berries, allBerries, falls } = frame.game.get(Run);
      const { rival } = records;
      const title = rival && ticks < rival.ticks ? 'New best!' : 'Well rung!';
      screen.onBack = flow.title;
      return column(
        { anchor: 'left', margin: 20, width: 124, padding: 8, gap: 3, fill: 'surface', ...PIXELS },
        heading(title, { size: 16, bold: false, color: 'accent', textAlign: 'center' }),
        line('Time', clockOf(ticks)),
        rival ? line('To beat', clockOf(rival.ticks)) : null,
        line('Berries', `${berries}/${allBerries}`),
        line('Falls', falls),
        box({ height: 2 }),
        level + 1 < LEVELS.length && button('Next level', () => flow.play(level + 1), SLIM),
        button('Race your ghost', () => flow.play(level), SLIM),
        button('Levels', flow.title, SLIM),
      );
    },
  };
}
