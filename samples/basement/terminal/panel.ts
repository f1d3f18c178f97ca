import { clamp } from 'tickwright';
import { button, widthOf, type Region } from 'tickwright/terminal';
import { PANELS, type Row } from '../panels/index.ts';
import type { App } from './app.ts';
import { borderOf, keyCap, LINE, SELECTED, toned, TONES } from './look.ts';
import { offerActions } from './menus.ts';
import { drawSections } from './rows.ts';

export function drawTabs(app: App, region: Region): void {
  const labels = PANELS.map(({ title }, index) => [' ', keyCap(`${index + 1}`), ' ', title, ' ']);
  const [, ...tabs] = region.columns(['*', ...labels.map(widthOf)]);
  PANELS.forEach((panel, index) => {
    const style = panel === app.panel ? { ...SELECTED, underline: true } : TONES.muted;
    if (!button(tabs[index]!, labels[index], { ...style, keys: [`${index + 1}`] })) return;
    app.panel = panel;
    app.toolKey = undefined;
    app.focus = 'panel';
  });
}

function select(app: App, row: Row): void {
  app.selections.set(app.panel, row.key);
  app.focus = 'panel';
  if (row.cell) app.cursor = row.cell;
}

function followKeys(app: App, region: Region, rows: readonly Row[], row: Row): void {
  const down = +region.pressed('ArrowDown', 'j') - +region.pressed('ArrowUp', 'k');
  const right = +region.pressed('ArrowRight', 'l') - +region.pressed('ArrowLeft', 'h');
  const stepped = row.actions?.find(({ step }) => step === right);
  if (down) select(app, rows.at((rows.indexOf(row) + down) % rows.length)!);
  else if (stepped) app.order(stepped);
  else if (region.pressed('Enter')) offerActions(app, [row]);
}

function drawDetail(app: App, region: Region, row: Row): void {
  const [rule, words] = region.rows([1, '*']);
  rule.fill('─', { color: LINE });
  words.paragraph(toned(row.detail, 'info'));
  const steps = row.actions?.filter(({ step }) => step) ?? [];
  const labels = steps.map(({ step, label }) => [' ', keyCap(step === 1 ? '→' : '←'), ' ', label, ' ']);
  const [, ...buttons] = rule.columns(['*', ...labels.map(widthOf)]);
  steps.forEach((action, index) => button(buttons[index]!, labels[index]) && app.order(action));
}

/** The open panel, with the selected row's detail under it. */
export function drawPanel(app: App, region: Region): void {
  const focused = app.focus === 'panel';
  const sections = app.panel.sections(app.frame.game);
  const rows = sections.flatMap((section) => section.rows);
  const row = rows.find(({ key }) => key === app.selections.get(app.panel)) ?? rows[0]!;
  const inside = region.box({ title: toned(app.panel.title, 'info'), ...borderOf(focused) });
  const [list, detail] = inside.rows(['*', inside.height > 16 ? 6 : 4]);
  const clicked = drawSections(list, sections, row, focused);
  drawDetail(app, detail, row);

  const turned = list.wheel();
  if (turned) select(app, rows[clamp(rows.indexOf(row) + Math.sign(turned), 0, rows.length - 1)]!);
  if (clicked === row && focused) offerActions(app, [row]);
  else if (clicked) select(app, clicked);
  else if (focused) followKeys(app, region, rows, row);
}
