import { column, label, openUi, panel, when } from 'tickwright/ui';
import type { Frame3 } from 'tickwright/view';
import { Best, Race } from '../rules/race.ts';

const HINTS = [
  'WASD runs, Space jumps, F throws, E dives, C shows the colliders',
  'Mind the wrecking balls',
  'Jump the bar, then ride the ferries',
  'The seesaw tips under you',
  'Boulders!',
  'Finished. R starts again',
];

export function showHud(frame: Frame3) {
  const race = () => frame.game.get(Race);
  const best = () => frame.game.get(Best).seconds;
  const card = { fill: '#1d2140b0', border: 0, radius: 10, padding: [6, 14] } as const;
  openUi(frame).show(
    column(
      { anchor: 'fill', padding: 14, color: '#fff' },
      panel(
        { ...card, anchor: 'topLeft', gap: 0, minWidth: 110 },
        label(() => `${race().seconds.toFixed(1)} s`, { size: 28, bold: true }),
        label(() => `Falls ${race().falls}`, { size: 14 }),
        when(
          () => best() > 0,
          () => label(() => `Best ${best().toFixed(1)} s`, { size: 14, color: '#ffd23e' }),
        ),
      ),
      panel(
        { ...card, anchor: 'bottom' },
        label(() => HINTS[race().gate]!, { size: 15 }),
      ),
    ),
  );
}
