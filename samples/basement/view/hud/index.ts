import { box, button, column, each, label, row, scroll, tabs, when, type UiNode } from 'tickwright/ui';
import { goalOf, inspect, isStopped, PANELS, type Line, type Panel } from '../../panels/index.ts';
import type { App } from '../app.ts';
import { CAPTION, SMALL, TONES } from '../look.ts';
import { sectionView } from './rows.ts';
import { statusBar } from './status.ts';
import { toolBar } from './tools.ts';

export interface Hud {
  readonly node: UiNode;
  /** The place of the open one in `PANELS`. */
  panel: number;
  /** Gives the keys to the open panel, or to what is under the cursor. Escape gives them back. */
  focus(part: 'panel' | 'inspector'): void;
}

export function openHud(app: App, openMenu: () => void): Hud {
  const side = tabs(
    {
      value: () => hud.panel,
      onChange: (index) => (hud.panel = index),
      label: 'Panels',
      width: 392,
      shrink: 0,
      padding: [2, 6, 6, 6],
      fill: 'surface',
    },
    ...PANELS.map((panel) => ({ title: panel.title, content: () => panelView(app, panel) })),
  );
  const under = inspector(app);
  const hud: Hud = {
    panel: 0,
    focus: (part) => (part === 'panel' ? side : under).focus(),
    node: column(
      { anchor: 'fill', gap: 1 },
      statusBar(app, openMenu),
      row(
        { grow: 1, shrink: 1, basis: 0, align: 'stretch', gap: 1 },
        column(
          { grow: 1, shrink: 1, basis: 0, gap: 1 },
          goal(app),
          mapArea(app),
          toolBar(app),
          row({ height: '23%', maxHeight: 210, align: 'stretch', gap: 1 }, under, log(app)),
        ),
        side,
      ),
    ),
  };
  return hud;
}

function panelView(app: App, panel: Panel): UiNode {
  return scroll(
    { grow: 1, gap: 16 },
    each(
      app.watch((world) => panel.sections(world)),
      (_, __, latest) => sectionView(app, latest),
      (_, index) => index,
    ),
  );
}

function goal(app: App): UiNode {
  const now = app.watch(goalOf);
  return row(
    { gap: 14, padding: [8, 14], minHeight: 52, fill: 'wash' },
    label('GOAL', { ...CAPTION, color: 'accent', shrink: 0 }),
    column(
      { shrink: 1, grow: 1, gap: 1 },
      label(() => now().text, { bold: true, live: true }),
      label(() => now().hint, { size: 12.5, color: 'muted' }),
    ),
  );
}

/** A hole in the HUD, which the camera fills. */
function mapArea(app: App): UiNode {
  const { camera, cursor, journal } = app;
  const chip = {
    padding: [5, 12],
    radius: 14,
    fill: '#0a0e15e8',
    border: 1,
    size: 13,
    solid: false,
  } as const;
  const refusal = (): string => journal.notice || (cursor.action?.refusal ?? '');
  return box(
    { grow: 1, shrink: 1, padding: 8, onFrame: (_, node) => (camera.area = node.canvasBounds) },
    when(
      () => isStopped(app.frame.game),
      () => label('Time is stopped', { ...chip, anchor: 'top', color: TONES.warn }),
    ),
    label(() => refusal() || `${cursor.action?.label ?? ''}  ${cursor.action?.cost ?? ''}`.trim(), {
      ...chip,
      anchor: 'bottom',
      live: true,
      hidden: () => !refusal() && !cursor.tool,
      color: () => (refusal() ? 'danger' : 'accent'),
    }),
    row(
      { anchor: 'topRight', gap: 4 },
      button('Floor', () => cursor.changeFloor(), { ...SMALL, tooltip: 'F' }),
      button('–', () => cursor.zoom(-1), { ...SMALL, label: 'Zoom out' }),
      button('+', () => cursor.zoom(1), { ...SMALL, label: 'Zoom in' }),
    ),
  );
}

function inspector(app: App): UiNode {
  let section = inspect(app.frame.game, app.cursor.cell);
  return scroll(
    {
      width: '50%',
      shrink: 0,
      padding: [10, 14, 6, 4],
      fill: 'surface',
      role: 'region',
      label: 'Under the cursor',
      onFrame: () => (section = inspect(app.frame.game, app.cursor.cell)),
    },
    sectionView(app, () => section),
  );
}

function log({ journal }: App): UiNode {
  const lineView = ({ time, text, tone }: Line): UiNode =>
    row(
      { align: 'start', gap: 8, size: 12.5 },
      label(time, { color: 'outline', width: 66, shrink: 0 }),
      label(text, { color: TONES[tone] }),
    );
  return scroll(
    { grow: 1, basis: 0, gap: 4, padding: [10, 16, 6, 12], fill: 'surface', role: 'region', label: 'Log' },
    label('LOG', CAPTION),
    each(() => journal.lines, lineView),
  );
}
