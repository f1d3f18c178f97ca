// Lays out the sections and rows that `panels/` describes.

import { clamp } from 'tickwright';
import { widthOf, type Region, type Text } from 'tickwright/terminal';
import type { Bar, Row, Section } from '../panels/index.ts';
import { LINE, SELECTED, SIGNAL, toned, TONES } from './look.ts';

/** Values change in length, and a bar shouldn't change with them. */
const VALUE_COLUMNS = 7;
const LEAST_GAUGE = 5;

/** `[` and `]` enclose the band, and `◆` is where it is heading. */
export function gauge(region: Region, { fraction, band, mark }: Bar, tone: Row['tone'] = 'plain'): void {
  const columnOf = (share: number): number =>
    clamp(Math.round(share * region.width - 0.5), 0, region.width - 1);
  const filled = Math.round(clamp(fraction, 0, 1) * region.width);
  region.fill('─', { color: LINE });
  region.region(0, 0, filled).fill('━', tone === 'plain' ? { color: SIGNAL } : TONES[tone]);
  band?.forEach((edge, side) => region.put(columnOf(edge), 0, '[]'[side]!, { ...TONES.good, bold: true }));
  if (mark !== undefined) region.put(columnOf(mark), 0, '◆', TONES.plain);
}

/** Its label and value, with its bar between them if there is room, in line with its neighbours'. */
export function headline(line: Region, row: Row, neighbours: readonly Row[] = [row]): void {
  const barred = neighbours.filter(({ bar }) => bar);
  const labelColumns = Math.max(...barred.map(({ label }) => widthOf(label)));
  const valueColumns = Math.max(VALUE_COLUMNS, ...barred.map(({ value }) => widthOf(value)));
  line.write(0, 0, row.label, { width: line.width - widthOf(row.value) - 1 });
  line.write(0, 0, toned(row.value, row.tone), { align: 'right' });
  const room = line.width - labelColumns - valueColumns - 2;
  if (row.bar && !row.bar.band && room >= LEAST_GAUGE)
    gauge(line.region(labelColumns + 1, 0, room), row.bar, row.tone);
}

interface Line {
  readonly row?: Row;
  draw(line: Region): void;
}

function linesOf({ title, rows, empty }: Section): Line[] {
  const plain = (text: Text): Line => ({ draw: (line) => line.write(0, 0, text) });
  const body = rows.flatMap((row): Line[] => [
    { row, draw: (line) => headline(line.region(2, 0), row, rows) },
    ...(row.bar?.band ? [{ row, draw: (line: Region) => gauge(line.region(2, 0), row.bar!, row.tone) }] : []),
  ]);
  const heading = plain({ text: title.toUpperCase(), ...TONES.muted, bold: true });
  return [heading, ...(body.length > 0 ? body : [plain(toned(['  ', empty], 'muted'))])];
}

/** Draws sections, scrolled so that the selected row shows. Returns the row that was clicked. */
export function drawSections(
  region: Region,
  sections: readonly Section[],
  selected?: Row,
  focused = false,
): Row | undefined {
  const groups = sections.map(linesOf);
  const hasSpare = groups.flat().length + groups.length - 1 <= region.height;
  const lines = groups.flatMap((group, index) => (hasSpare && index > 0 ? [{ draw() {} }, ...group] : group));
  const first = selected ? lines.findIndex(({ row }) => row === selected) : -1;
  const hidden = Math.max(0, lines.length - region.height);
  const scroll = clamp(first - (region.height >> 1), 0, hidden);
  const [body, rail] = region.columns(['*', hidden > 0 ? 1 : 0]);
  lines.forEach(({ row, draw }, index) => {
    const line = body.region(0, index - scroll, body.width, 1);
    draw(line);
    if (index === first) line.put(0, 0, '›', focused ? { color: SIGNAL } : TONES.muted);
    if (focused && row && row === selected) line.tint(SELECTED);
  });
  if (scroll > 0) rail.put(0, 0, '↑', TONES.muted);
  if (scroll < hidden) rail.put(0, rail.height - 1, '↓', TONES.muted);
  const click = region.clicked();
  return click ? lines[click.y + scroll]?.row : undefined;
}
