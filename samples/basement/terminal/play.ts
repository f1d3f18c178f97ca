// The screen of play: status, goal, map, panel, log and keys.

import { clamp } from 'tickwright';
import { button, widthOf, type Region, type Text } from 'tickwright/terminal';
import { DEMOLISH, goalOf, isStopped, mapOf, pauseAction, statusOf } from '../panels/index.ts';
import type { App } from './app.ts';
import { gameMenu } from './flow.ts';
import { keyCap, LINE, RAISED, SIGNAL, toned, TONES } from './look.ts';
import { changeFloor, drawMap } from './map.ts';
import { offerTools, takeTool } from './menus.ts';
import { drawPanel, drawTabs } from './panel.ts';
import { help, logLines, messages } from './reading.ts';

const SPEEDS = [1, 2, 4, 8];
const PANEL_COLUMNS = 38;
const LEAST_LOG_ROWS = 3;

function drawStatus(app: App, bar: Region): void {
  const figures = statusOf(app.frame.game).map(({ label, value, tone }, index): Text => {
    const isNamed = index > 0 && (bar.width >= 100 || !value?.startsWith('$'));
    return [' ', isNamed && toned([label, ' '], 'muted'), { text: toned(value, tone), bold: true }, ' '];
  });
  bar.clear({ background: RAISED }).write(0, 0, figures);
  if (isStopped(app.frame.game))
    bar.write(0, 0, ' STOPPED ', { ...TONES.warn, inverse: true, align: 'right' });
}

function drawSpeed(app: App, region: Region): void {
  const { frame } = app;
  const stopped = isStopped(frame.game);
  const [stop, ...speeds] = region.columns([4, ...SPEEDS.map(() => 3)]);
  if (button(stop, '||', { keys: ['Space'], ...TONES[stopped ? 'warn' : 'muted'], inverse: stopped }))
    app.order(pauseAction(frame.game));
  SPEEDS.forEach((speed, index) => {
    const style = speed === frame.speed ? { color: SIGNAL, inverse: !stopped } : TONES.muted;
    if (button(speeds[index]!, `${speed}×`, style)) frame.speed = speed;
  });
  const faster = +region.pressed('+', '=') - +region.pressed('-');
  if (faster) frame.speed = SPEEDS[clamp(SPEEDS.indexOf(frame.speed) + faster, 0, SPEEDS.length - 1)]!;
}

function drawGoal(app: App, region: Region): void {
  const { text, hint } = goalOf(app.frame.game);
  region.inset(1).paragraph([{ text, color: SIGNAL, bold: true }, ' ', toned(hint, 'info')]);
}

function back(app: App): void {
  if (app.toolKey) app.toolKey = undefined;
  else app.show(gameMenu(app));
}

function drawKeys(app: App, bar: Region): void {
  const other = app.focus === 'map' ? 'panel' : 'map';
  const keys: [key: string, label: string, act: () => void][] = [
    ['Tab', other, () => (app.focus = other)],
    ['b', 'build', () => offerTools(app)],
    ['x', 'demolish', () => takeTool(app, DEMOLISH)],
    ['f', 'floor', () => changeFloor(app)],
    ['m', 'log', () => app.show(messages(app))],
    ['?', 'help', () => app.show(help(app))],
    ['Escape', app.toolKey ? 'put down' : 'menu', () => back(app)],
  ];
  const labels = keys.map(([key, label]) => [' ', keyCap(key.slice(0, 3)), ' ', label, ' ']);
  const places = bar.clear({ background: RAISED, ...TONES.muted }).columns([...labels.map(widthOf), '*']);
  keys.forEach(([key, , act], index) => button(places[index]!, labels[index], { keys: [key] }) && act());
  places
    .at(-1)!
    .write(
      0,
      0,
      [keyCap('Enter'), ' ', (app.focus === 'map' && app.tool?.label.toLowerCase()) || 'act', ' '],
      { align: 'right' },
    );
}

function drawLog({ journal }: App, region: Region): void {
  const notice = journal.notice && ['\n', toned(journal.notice, 'bad')];
  const page =
    region.height > LEAST_LOG_ROWS + 2
      ? region.box({ title: toned('Messages', 'info'), color: LINE })
      : region.inset(1);
  page.paragraph([logLines(journal.lines.slice(0, page.height)), notice], { anchor: 'bottom' });
}

export function drawPlay(app: App, screen: Region): void {
  const logRows = clamp(Math.floor(screen.height / 2) - 9, LEAST_LOG_ROWS, 12);
  const [status, goal, tabs, main, log, keys] = screen.rows([1, 2, 1, '*', logRows, 1]);
  const { width } = mapOf(app.frame.game);
  const mapColumns = main.width - PANEL_COLUMNS >= 2 * width + 2 ? 2 * width + 2 : width + 2;
  const [map, panel] = main.columns([Math.min(mapColumns, main.width - PANEL_COLUMNS), '*']);
  drawStatus(app, status);
  drawGoal(app, goal);
  drawSpeed(app, tabs.region(1, 0));
  drawTabs(app, tabs);
  drawMap(app, map);
  drawPanel(app, panel);
  drawLog(app, log);
  drawKeys(app, keys);
}
