import { clamp, type Cell } from 'tickwright';
import { wrap, type CellPoint, type Region, type Text } from 'tickwright/terminal';
import {
  inspect,
  mapOf,
  runBetween,
  type Floor,
  type Section,
  type SiteMap,
  type Tool,
} from '../panels/index.ts';
import type { App } from './app.ts';
import { glyphsOf } from './glyphs.ts';
import { borderOf, LINE, toned, TONES } from './look.ts';
import { offerActions } from './menus.ts';
import { drawSections } from './rows.ts';

/** With Shift, the cursor goes this many cells. */
const STRIDE = 5;
const WAYS = [
  { arrow: 'ArrowLeft', letter: 'h', x: -1, y: 0 },
  { arrow: 'ArrowRight', letter: 'l', x: 1, y: 0 },
  { arrow: 'ArrowUp', letter: 'k', x: 0, y: -1 },
  { arrow: 'ArrowDown', letter: 'j', x: 0, y: 1 },
];

/** The stairs between two floors count as the lower. */
function floorAt({ floors }: SiteMap, { row }: Cell): Floor {
  return floors.find(({ bottom }) => row <= bottom) ?? floors.at(-1)!;
}

/** The first of `room` columns or rows to show: a span that fits is centred, and one that doesn't follows the cursor. */
function firstShown(from: number, length: number, room: number, cursor: number): number {
  if (length > room) return clamp(cursor - (room >> 1), from, from + length - room);
  return Math.min(cursor, from - ((room - length) >> 1));
}

function moveCursor(app: App, { width, height }: SiteMap, column: number, row: number): void {
  app.cursor = { column: clamp(column, 0, width - 1), row: clamp(row, 0, height - 1) };
  app.focus = 'map';
}

export function changeFloor(app: App): void {
  const map = mapOf(app.frame.game);
  const from = floorAt(map, app.cursor);
  const to = map.floors[(map.floors.indexOf(from) + 1) % map.floors.length]!;
  moveCursor(app, map, app.cursor.column, clamp(app.cursor.row - from.top + to.top, to.top, to.bottom));
}

function use(app: App, tool: Tool | undefined): void {
  if (tool) return app.order(tool.at(app.cursor));
  const { rows, title } = inspect(app.frame.game, app.cursor);
  offerActions(app, rows, title);
}

function followKeys(app: App, region: Region, map: SiteMap, tool: Tool | undefined): void {
  for (const { arrow, letter, x, y } of WAYS) {
    const cells = region.pressed(`Shift+${arrow}`, letter.toUpperCase())
      ? STRIDE
      : +region.pressed(arrow, letter);
    if (cells) moveCursor(app, map, app.cursor.column + x * cells, app.cursor.row + y * cells);
  }
  if (region.pressed('Enter')) use(app, tool);
}

/** A click uses the tool, and so does a drag over each cell. With no tool, a second click opens the cell's menu. */
function followMouse(app: App, sheet: Region, scale: number, map: SiteMap, tool: Tool | undefined): void {
  const click = sheet.clicked();
  const point: CellPoint | undefined = click ?? (tool && sheet.pointer ? sheet.dragged() : undefined);
  if (sheet.clicked('right')) app.toolKey = undefined;
  if (!point) return;
  const from = app.cursor;
  moveCursor(app, map, Math.floor(point.x / scale), point.y);
  const run = [...runBetween(from, app.cursor)];
  if (tool && !click) {
    for (const action of run.map(tool.at)) if (!action.refusal) app.order(action);
  } else if (tool || run.length === 0) use(app, tool);
}

function drawSite(sheet: Region, scale: number, map: SiteMap): void {
  glyphsOf(map).forEach(([glyph, style], index) => {
    const { column, row } = map.cells[index]!;
    for (let x = 0; x < scale; x++) sheet.put(column * scale + x, row, glyph[x] ?? ' ', style);
  });
  for (const { text, cell } of map.labels) {
    const { sight } = map.cells[cell.row * map.width + cell.column]!;
    // A room that is in sight needs its floor for what is in it.
    if (sight === 'unknown') writeLabel(sheet, scale, map, text, cell);
  }
  for (const { name, cell, tone } of map.people)
    sheet.put(cell.column * scale, cell.row, name, { ...TONES[tone], bold: true, inverse: true });
}

/** Between the room's walls, on two lines if need be. */
function writeLabel(sheet: Region, scale: number, map: SiteMap, text: string, { column, row }: Cell): void {
  const isOpen = (x: number): boolean =>
    ['floor', 'desk'].includes(map.cells[row * map.width + x]?.tile ?? '');
  let [from, to] = [column, column + 1];
  while (isOpen(from - 1)) from--;
  while (isOpen(to)) to++;
  const width = (to - from) * scale;
  const lines = wrap(text, width).length;
  if (lines <= 2 && text.split(' ').every((word) => word.length <= width))
    sheet
      .region(from * scale, row + 1 - lines, width, lines)
      .paragraph(text, { align: 'center', color: LINE });
}

function caption({ rows, empty }: Section): Text {
  return rows[0] ? [rows[0].label, ' ', toned(rows[0].value, rows[0].tone)] : empty;
}

/** The map, and below it what is under the cursor if there is room. */
export function drawMap(app: App, region: Region): void {
  const { game } = app.frame;
  const map = mapOf(game);
  const focused = app.focus === 'map';
  const tool = focused ? app.tool : undefined;
  const action = tool?.at(app.cursor);
  const here = inspect(game, app.cursor);
  const floor = floorAt(map, app.cursor);
  const { top, bottom } = region.height - 2 >= map.height ? { top: 0, bottom: map.height - 1 } : floor;
  const spare = region.height - (bottom - top + 3);
  const [frame, below] = region.rows(['*', spare >= 3 ? spare : 0]);

  const verdict =
    action &&
    (action.refusal ? toned(action.refusal, 'bad') : toned([action.label, ' ', action.cost], 'good'));
  const title = toned(`${floor.name} · ${here.title}`, 'info');
  const inside = frame.box({
    title,
    footer: verdict ?? toned(caption(here)),
    ...borderOf(focused),
  });
  const scale = inside.width >= 2 * map.width ? 2 : 1;
  const left = firstShown(0, map.width * scale, inside.width, app.cursor.column * scale);
  const first = firstShown(top, bottom - top + 1, inside.height, app.cursor.row);
  const sheet = inside.region(-left, -first, map.width * scale, map.height);
  drawSite(sheet, scale, map);
  const cursorTone = action ? TONES[action.refusal ? 'bad' : 'good'] : focused ? TONES.plain : {};
  sheet.region(app.cursor.column * scale, app.cursor.row, scale, 1).tint({ ...cursorTone, inverse: true });
  if (below.height > 0 && drawSections(below.inset(1), [here])) offerActions(app, here.rows, here.title);

  followMouse(app, sheet, scale, map, tool);
  if (focused) followKeys(app, frame, map, tool);
}
