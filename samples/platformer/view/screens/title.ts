import { button, column, heading, label, settingsScreen, spacer, type Screen } from 'tickwright/ui';
import { LEVELS } from '../../rules/levels.ts';
import { Play } from '../../rules/run.ts';
import { Run } from '../../rules/state.ts';
import type { App } from '../app.ts';
import { clockOf, OUTLINED, SLIM, titleOf } from '../look.ts';
import type { Flow } from './flow.ts';

export function titleScreen({ frame, records, preferences }: App, flow: Flow): Screen {
  const levelButton = (level: number) =>
    button(
      [label(titleOf(frame, level)), spacer(), label(() => bestOf(level), { color: 'accent' })],
      () => flow.play(level),
      {
        ...SLIM,
        label: titleOf(frame, level),
        autofocus: level === frame.game.get(Run).level,
        // The level itself is the menu's backdrop.
        onFocus: () => level === frame.game.get(Run).level || frame.send(Play, { level }),
      },
    );
  const bestOf = (level: number): string => {
    const best = records.bestOf(level);
    return best ? clockOf(best.ticks) : '';
  };
  return {
    name: 'title',
    open: ({ stack }) =>
      column(
        { anchor: 'topRight', margin: [16, 20], width: 140, gap: 3 },
        heading('Bellfox', { ...OUTLINED, size: 32, bold: false, color: 'accent', textAlign: 'center' }),
        LEVELS.map((_, level) => levelButton(level)),
        button('Settings', () => stack.push(settingsScreen(preferences)), SLIM),
      ),
  };
}
