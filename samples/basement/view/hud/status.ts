import { button, column, each, label, row, spacer, type UiNode } from 'tickwright/ui';
import { isStopped, pauseAction, statusOf, type Row } from '../../panels/index.ts';
import type { App } from '../app.ts';
import { CAPTION, SMALL } from '../look.ts';
import { colorOf, gauge, keyOf } from './rows.ts';

export const SPEEDS = [1, 2, 4, 8];

/** The look of a button that stays down. */
export function latched(isOn: () => boolean) {
  return {
    selected: isOn,
    border: () => +isOn(),
    borderColor: 'accent',
    color: () => (isOn() ? 'accent' : 'text'),
  } as const;
}

export function statusBar(app: App, openMenu: () => void): UiNode {
  const { frame } = app;
  const figure = (item: () => Row): UiNode =>
    column(
      { gap: 2, minWidth: 84, shrink: 1, tooltip: () => item().detail },
      label(() => item().label.toUpperCase(), { ...CAPTION, size: 10, maxLines: 1 }),
      label(() => item().value ?? '', { size: 15, bold: true, maxLines: 1, color: () => colorOf(item()) }),
      gauge(item, 3),
    );
  const run = (speed: number): void => {
    frame.speed = speed;
    if (isStopped(frame.game)) app.order(pauseAction(frame.game));
  };
  return row(
    { height: 56, padding: [0, 14], gap: 22, fill: 'surface', role: 'region', label: 'Status' },
    row(
      { gap: 22, align: 'start', shrink: 1 },
      each(app.watch(statusOf), (_, __, latest) => figure(latest), keyOf),
    ),
    spacer(),
    row(
      { gap: 4 },
      button('Stop time', () => app.order(pauseAction(frame.game)), {
        ...SMALL,
        ...latched(() => isStopped(frame.game)),
        tooltip: 'Space',
      }),
      SPEEDS.map((speed) =>
        button(`${speed}×`, () => run(speed), {
          ...SMALL,
          ...latched(() => !isStopped(frame.game) && frame.speed === speed),
        }),
      ),
      button('Menu', openMenu, { ...SMALL, margin: [0, 0, 0, 10], tooltip: 'Escape' }),
    ),
  );
}
