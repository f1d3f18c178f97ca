import { button, List, widthOf, type Region, type Text } from 'tickwright/terminal';
import { toolsOf, type Row } from '../panels/index.ts';
import type { App, Dialog } from './app.ts';
import { keyCap, PAPER, SELECTED, SIGNAL, toned, TONES } from './look.ts';

export const DIALOG_COLUMNS = 62;

export interface Choice {
  readonly label: string;
  readonly note?: string;
  readonly detail?: string;
  /** Greys it. It can still be selected, so that the player reads why. */
  readonly refusal?: string;
  choose(): void;
}

/** A box in the middle of the screen that Escape closes. Returns its inside. */
export function dialogBox(
  app: App,
  screen: Region,
  title: Text,
  rows: number,
  columns = DIALOG_COLUMNS,
): Region {
  screen.tint({ dim: true });
  const area = screen.center(columns, rows + 2).modal({ background: PAPER, ...TONES.plain });
  const inside = area.box({ title, color: SIGNAL });
  const corner = area.region(area.width - 13, area.height - 1, 11, 1);
  if (button(corner, [keyCap('Esc'), ' close'], { keys: ['Escape'] })) app.close();
  return inside.inset(1);
}

/** Draws choices, with the selected one's detail or refusal in the last three rows. */
export function drawChoices(app: App, region: Region, list: List, choices: readonly Choice[]): void {
  const [items, , words] = region.rows(['*', 1, 2]);
  const show = ({ label, note, refusal }: Choice, row: Region): void => {
    row.write(0, 0, toned(label, refusal ? 'muted' : 'plain'), {
      width: row.width - widthOf(note) - 1,
      dim: !!refusal,
    });
    row.write(0, 0, toned(note, 'muted'), { align: 'right' });
  };
  list.selected += +region.pressed('j') - +region.pressed('k');
  const chosen = list.draw(items, choices, show, { highlight: SELECTED });
  const { detail, refusal } = choices[list.selected] ?? {};
  const warning = refusal ?? app.journal.notice;
  words.paragraph([warning && toned([warning, ' '], 'warn'), toned(detail, 'muted')]);
  if (chosen && !chosen.refusal) chosen.choose();
}

export function menu(app: App, title: string, choices: readonly Choice[]): Dialog {
  const list = new List();
  list.selected = Math.max(
    0,
    choices.findIndex(({ refusal }) => !refusal),
  );
  return (screen) => drawChoices(app, dialogBox(app, screen, title, choices.length + 3), list, choices);
}

/** Opens a menu of all that can be done with these rows. */
export function offerActions(app: App, rows: readonly Row[], title = rows[0]?.label ?? ''): void {
  const active = rows.filter(({ actions }) => actions?.length);
  const choices = active.flatMap((row) =>
    row.actions!.map((action): Choice => ({
      label: active.length > 1 ? `${row.label}: ${action.label}` : action.label,
      note: action.cost,
      detail: action.detail ?? row.detail,
      refusal: action.refusal,
      choose() {
        app.close();
        app.order(action);
      },
    })),
  );
  if (choices.length > 0) app.show(menu(app, active.length > 1 ? title : active[0]!.label, choices));
}

export function takeTool(app: App, key: string): void {
  app.toolKey = key;
  app.focus = 'map';
}

export function offerTools(app: App): void {
  const choices = toolsOf(app.frame.game).map((tool): Choice => ({
    ...tool,
    note: tool.cost,
    choose() {
      app.close();
      takeTool(app, tool.key);
    },
  }));
  app.show(menu(app, 'Build', choices));
}
