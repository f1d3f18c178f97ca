import { sheetOf } from 'tickwright';
import { button, column, each, image, label, row, type UiNode } from 'tickwright/ui';
import { content } from '#content';
import type { Tool } from '../../panels/index.ts';
import type { App } from '../app.ts';
import { iconOf } from '../map/looks.ts';
import { keyOf } from './rows.ts';
import { latched } from './status.ts';

/** What can be built. Pressing the tool in hand puts it down. */
export function toolBar({ frame, cursor }: App): UiNode {
  const sheet = sheetOf(frame, content.art.tiles);
  function toolButton(tool: () => Tool): UiNode {
    const { key } = tool();
    const { name, tint } = iconOf(key);
    return button(
      column(
        { align: 'center', grow: 1, shrink: 1 },
        image(content.art.tiles, { frame: sheet.frame(name), tint, width: 32, height: 32 }),
        label(() => tool().label, { size: 10.5, maxLines: 1 }),
        label(() => tool().cost ?? '', { size: 10.5, maxLines: 1, color: 'muted' }),
      ),
      () => (cursor.toolKey = cursor.toolKey === key ? undefined : key),
      {
        ...latched(() => cursor.toolKey === key),
        grow: 1,
        shrink: 1,
        basis: 0,
        padding: [3, 0],
        label: () => tool().label,
        tooltip: () => `${tool().label}. ${tool().detail} ${tool().refusal ?? ''}`.trim(),
        opacity: () => (tool().refusal ? 0.55 : 1),
      },
    );
  }
  return row(
    { gap: 4, padding: [6, 8], align: 'stretch', fill: 'surface', role: 'group', label: 'Build' },
    each(cursor.tools, (_, __, latest) => toolButton(latest), keyOf),
  );
}
