import { button, column, dialog, label, row, scroll, tabs, type Screen } from 'tickwright/ui';
import { HELP, INTRO } from '../../panels/index.ts';

const CONTROLS = [
  ['Click, or arrows', 'Pick a cell'],
  ['Q and E', 'Pick a tool. A right click or Escape puts it down.'],
  ['Click, or Enter', 'Use the tool. A drag lays a run of cable.'],
  ['Enter, with no tool', 'Act on what is under the cursor'],
  ['1 to 6', 'Open a panel'],
  ['Tab', 'Go into the panel. Escape comes back to the map.'],
  ['Space', 'Stop time, or start it. You can build while it is stopped.'],
  [', and .', 'Slower and faster'],
  ['Wheel, or Z and X', 'Zoom. A drag moves the map.'],
  ['F', 'The other floor'],
  ['H', 'This help'],
  ['Escape', 'The menu, with saves'],
] as const;

const LAYER = { backdrop: true } as const;

export function introScreen(): Screen {
  return {
    name: 'intro',
    overlay: true,
    layer: LAYER,
    open: ({ close }) =>
      dialog(
        { title: 'You wake up', width: 520, gap: 14 },
        scroll(
          { gap: 12 },
          INTRO.map((text) => label(text, { size: 15, lineHeight: 1.5 })),
        ),
        button('Begin', close, { variant: 'primary', autofocus: true }),
      ),
  };
}

export function helpScreen(): Screen {
  const topics = () =>
    scroll(
      { grow: 1, gap: 14 },
      HELP.map(({ title, text }) =>
        column(
          { gap: 3 },
          label(title, { bold: true, color: 'accent', role: 'heading' }),
          label(text, { lineHeight: 1.4 }),
        ),
      ),
    );
  const controls = () =>
    scroll(
      { grow: 1, gap: 9 },
      CONTROLS.map(([keys, does]) =>
        row({ gap: 12 }, label(keys, { width: '30%', shrink: 0, color: 'accent' }), label(does)),
      ),
    );
  return {
    name: 'help',
    overlay: true,
    layer: LAYER,
    open: ({ close }) =>
      dialog(
        { title: 'How to play', width: 680, height: 600, maxHeight: '94%' },
        tabs({ grow: 1 }, { title: 'The game', content: topics }, { title: 'Controls', content: controls }),
        button('Back', close),
      ),
  };
}
