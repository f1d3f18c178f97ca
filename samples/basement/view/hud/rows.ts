// Lays out the sections, rows and actions that `panels/` describes. Their words and refusals are not made here.

import { box, button, column, each, label, row, when, type Child, type UiNode } from 'tickwright/ui';
import type { Action, Bar, Row, Section } from '../../panels/index.ts';
import type { App } from '../app.ts';
import { CAPTION, SIGNAL, SMALL, TONES, type Hex } from '../look.ts';

const STEP_SIGNS: Readonly<Record<number, string>> = { [-1]: '–', 1: '+' };

const percent = (share: number): `${number}%` => `${100 * Math.max(0, Math.min(1, share))}%`;
export const keyOf = ({ key }: { key: string }): string => key;
export const colorOf = ({ tone }: Row): Hex => TONES[tone ?? 'plain'];

/** A row's bar, with the band to aim for and a mark for where it is heading. */
export function gauge(item: () => Row, height = 6): UiNode {
  const bar = (): Bar => item().bar ?? { fraction: 0 };
  const band = (): readonly [number, number] => bar().band ?? [0, 0];
  return box(
    { height, radius: 2, fill: 'line', solid: false, hidden: () => !item().bar },
    box({
      hidden: () => !bar().band,
      left: () => percent(band()[0]),
      width: () => percent(band()[1] - band()[0]),
      top: -3,
      bottom: -3,
      radius: 2,
      fill: '#7be0a040',
      border: 1,
      borderColor: '#7be0a090',
    }),
    box({
      left: 0,
      top: 0,
      bottom: 0,
      width: () => percent(bar().fraction),
      radius: 2,
      fill: () => ((item().tone ?? 'plain') === 'plain' ? SIGNAL : colorOf(item())),
    }),
    box({
      hidden: () => bar().mark === undefined,
      left: () => percent(bar().mark ?? 0),
      offsetX: -1,
      top: -4,
      bottom: -4,
      width: 2,
      fill: 'text',
    }),
  );
}

/** One that would be refused is greyed, and can still be pressed, so that the player hears why. */
function actionButtons(app: App, actions: () => readonly Action[], owner = ''): UiNode {
  const make = (action: () => Action): UiNode =>
    button(
      [
        label(() => STEP_SIGNS[action().step ?? 0] ?? action().label),
        label(() => action().cost ?? '', { color: 'muted', size: 12, hidden: () => !action().cost }),
      ],
      () => app.order(action()),
      {
        ...SMALL,
        gap: 6,
        label: () => `${action().label} ${owner}`.trim(),
        tooltip: () => action().refusal ?? action().detail,
        opacity: () => (action().refusal ? 0.5 : 1),
      },
    );
  return row(
    { wrap: true, gap: 5, hidden: () => actions().length === 0 },
    each(actions, (_, __, latest) => make(latest), keyOf),
  );
}

export function headline(item: () => Row): UiNode {
  return row(
    { gap: 10, justify: 'between' },
    label(() => item().label, { maxLines: 1 }),
    label(() => item().value ?? '', { color: () => colorOf(item()), maxLines: 1, textAlign: 'end' }),
  );
}

function details(app: App, item: () => Row): Child {
  return [
    label(() => item().detail ?? '', {
      size: 12.5,
      color: 'muted',
      lineHeight: 1.35,
      hidden: () => !item().detail,
    }),
    actionButtons(app, () => actionsOf(item(), false)),
  ];
}

/** In each section one row is open, with its detail and its actions: the first, until the player picks another. */
export function sectionView(app: App, section: () => Section): UiNode {
  let picked: string | undefined;
  const openKey = (): string | undefined => {
    const { rows } = section();
    return (rows.find(({ key }) => key === picked) ?? rows.find(hasMore))?.key;
  };

  function rowView(item: () => Row): UiNode {
    const isOpen = (): boolean => item().key === openKey() && hasMore(item());
    const pick = (): void => {
      const { key, cell } = item();
      picked = key;
      if (cell) app.cursor.moveTo(cell);
    };
    return column(
      { radius: 6, fill: () => (isOpen() ? 'wash' : undefined) },
      row(
        { padding: () => [0, actionsOf(item(), true).length > 0 ? 8 : 0, 0, 0] },
        column(
          {
            role: 'button',
            label: () => `${item().label} ${item().value ?? ''}`.trim(),
            onActivate: pick,
            grow: 1,
            shrink: 1,
            basis: 0,
            padding: [6, 10],
            gap: 6,
            radius: 6,
            fill: ({ hovered }) => (hovered ? 'wash' : undefined),
          },
          headline(item),
          gauge(item),
        ),
        actionButtons(app, () => actionsOf(item(), true), item().label),
      ),
      when(isOpen, () => column({ gap: 7, padding: [2, 10, 10, 10] }, details(app, item))),
    );
  }

  return column(
    { gap: 1 },
    label(() => section().title.toUpperCase(), { ...CAPTION, role: 'heading', margin: [0, 10, 4, 10] }),
    each(
      () => section().rows,
      (_, __, latest) => rowView(latest),
      keyOf,
    ),
    label(() => section().empty ?? '', {
      color: 'muted',
      margin: [2, 10],
      hidden: () => section().rows.length > 0,
    }),
  );
}

function hasMore({ detail, actions }: Row): boolean {
  return !!detail || !!actions?.length;
}

/** Steps up and down stand beside their row, whether or not it is open. */
function actionsOf({ actions = [] }: Row, steps: boolean): Action[] {
  return actions.filter(({ step }) => !!step === steps);
}
