// Runs in the page.
import {
  ask,
  box,
  button,
  choice,
  column,
  contrastTheme,
  darkTheme,
  draggable,
  dropZone,
  heading,
  image,
  label,
  lightTheme,
  list,
  panel,
  progress,
  row,
  scroll,
  slider,
  spacer,
  tabs,
  textField,
  toggle,
} from '../../../src/ui.ts';
import { addImage } from '../screens/rig.ts';

const nothing = () => {};
const STATES = ['Rest', 'Hovered', 'Pressed', 'Focused', 'Disabled'];
const CELL = 236;
const WIDGETS = [
  (props) =>
    row(
      { gap: 10 },
      button('Back', nothing, { grow: 1, ...props }),
      button('Skip', nothing, { variant: 'quiet', grow: 1, ...props }),
    ),
  (props) =>
    row(
      { gap: 10 },
      button('Play', nothing, { variant: 'primary', grow: 1, ...props }),
      button('Erase', nothing, { variant: 'danger', grow: 1, ...props }),
    ),
  (props) => toggle('Ghost piece', true, nothing, props),
  (props) => toggle('Screen shake', false, nothing, props),
  (props) => slider('Music', 0.65, nothing, props),
  (props) => choice('Speed', ['Slow', 'Brisk'], 'Brisk', nothing, props),
  (props) => textField('Name', '', nothing, { placeholder: 'Anyone', ...props }),
  (props) => tabs(props, ...['Mix', 'Keys', 'Video'].map((title) => ({ title, content: () => null }))),
];

/** Each cell is a player's layer of its own, so that many can have the focus at once. */
function states({ ui, step }, theme) {
  let player = 0;
  const cell = (x, y, content, options) =>
    ui.show(box({ left: 16 + x * CELL, top: y, width: CELL - 20 }, content), {
      player: ++player,
      ...options,
    });
  ui.theme = theme;
  ui.show(box({ anchor: 'fill', fill: 'surface' }));
  STATES.forEach((state, x) => {
    cell(x, 12, label(state, { color: 'muted', size: 13 }));
    WIDGETS.forEach((make, y) => {
      const layer = cell(x, 40 + y * 56, make({ disabled: state === 'Disabled' }), {
        focus: state === 'Focused',
      });
      step();
      for (const node of layer.stops())
        Object.assign(node, { hovered: state === 'Hovered', pressed: state === 'Pressed' });
    });
  });

  const top = 500;
  const edit = (y, state, props) => {
    const field = textField('', state.text, nothing, props);
    cell(0, y, field);
    step();
    ui.editing = { begin: (edited) => (edited.change(state), { update: nothing, end: nothing }) };
    field.props.onActivate();
    // Only one field is edited at a time, so each is left looking as it does then.
    ui.typing = undefined;
  };
  ui.reducedMotion = true;
  ui.use('mouse');
  edit(top, { text: 'Ada Lovelace', start: 4, end: 12 });
  edit(top + 48, { text: 'Grace hop', start: 9, end: 9, composing: [6, 9] });
  edit(top + 96, { text: 'secret', start: 6, end: 6 }, { secret: true });
  ui.use('pad');
  const names = Array.from({ length: 30 }, (_, i) => ['Ada', 'Grace', 'Edsger', 'Barbara'][i % 4]);
  const scores = list({ items: names, height: 140, selected: 1, onSelect: nothing }, (name, i) => [
    name,
    spacer(),
    label(9000 - i * 310, { color: 'muted' }),
  ]);
  cell(1, top, scores, { focus: true });
  cell(
    2,
    top,
    column(
      { gap: 6 },
      progress('Level', 0.4),
      progress('', 0.8, { label: 'Health', color: 'danger' }),
      button('Hint', nothing, { tooltip: 'Costs <b>one</b> life', margin: [32, 0, 0, 0] }),
    ),
    { focus: true },
  );
  const key = draggable({ item: 'key' }, 'Key');
  const zone = (accepts, ...children) =>
    dropZone({ accepts, onDrop: nothing, width: 66, height: 60 }, children);
  const bag = cell(
    3,
    top + 12,
    row(
      { gap: 8, wrap: true },
      zone(() => true, key),
      zone(() => true),
      zone(() => false),
      zone(() => false, draggable({ item: 'map' }, 'Map')),
    ),
    { focus: true },
  );
  cell(
    4,
    top,
    scroll(
      { height: 140 },
      label(
        'The well is ten cells wide and twenty deep. Fill a row to sweep it away, and sweep four at once for the most points. Each level falls a little faster than the last. There are fifteen.',
        { color: 'muted', lineHeight: 1.5 },
      ),
    ),
  );
  step();
  bag.pickUp(key);
  step();
  bag.focus(bag.stops()[1]);
  step(2, 1);
}

function menu({ ui, step }, assets) {
  const frame = addImage(
    assets,
    'frame',
    12,
    12,
    (x, y) => {
      const ring = Math.min(x, y, 11 - x, 11 - y);
      const corner = Math.min(x, 11 - x) < 4 && Math.min(y, 11 - y) < 4;
      return ring === 0
        ? [20, 12, 8, corner ? 0 : 255]
        : ring < 3
          ? corner
            ? [255, 214, 110, 255]
            : [176, 116, 52, 255]
          : [66, 42, 34, 255];
    },
    { filter: 'nearest' },
  );
  const heart = addImage(
    assets,
    'heart',
    16,
    8,
    (x, y) => {
      const on = [0, 0x66, 0xff, 0xff, 0x7e, 0x3c, 0x18, 0][y] & (1 << (x % 8));
      return on ? (x < 8 ? [255, 90, 110, 255] : [110, 110, 130, 255]) : [0, 0, 0, 0];
    },
    { frameWidth: 8, filter: 'nearest' },
  );
  ui.show([
    row(
      { anchor: 'topLeft', margin: 12, gap: 4 },
      [0, 0, 1].map((index) => image(heart, { frame: index, width: 24 })),
    ),
    label('12,450', {
      anchor: 'topRight',
      margin: 10,
      size: 22,
      bold: true,
      color: '#fff',
      outline: { color: '#000', width: 0.08 },
    }),
    label('Nine slices', {
      anchor: 'bottomLeft',
      margin: 12,
      padding: [12, 18],
      image: frame,
      slice: 4,
      sliceScale: 2,
      color: '#ffe9c0',
    }),
  ]);
  const sound = () =>
    scroll(
      { gap: 2 },
      slider('Music', 0.65),
      slider('Effects', 1),
      toggle('Mono', false),
      choice('Output', ['Speakers'], 'Speakers'),
      textField('Name', 'Ada'),
      toggle('Captions', true),
    );
  ui.show(
    panel(
      { anchor: 'center', width: 400, height: 380, shadow: { blur: 24, y: 8 } },
      heading('Settings'),
      tabs(
        { grow: 1 },
        { title: 'Sound', content: sound },
        { title: 'Controls', content: nothing },
        { title: 'Display', content: nothing },
      ),
      row(
        { justify: 'end', gap: 10, margin: [8, 0, 0, 0] },
        button('Reset', nothing, { variant: 'quiet' }),
        button('Done', nothing, { variant: 'primary' }),
      ),
    ),
    { focus: true },
  );
  step();
}

const view = { background: '#3d6f8e' };
export const SCENES = {
  dark: { size: [1192, 656], build: (rig) => states(rig, darkTheme) },
  light: { size: [1192, 656], build: (rig) => states(rig, lightTheme) },
  menu: { size: [560, 500], view, build: menu },
  mirrored: {
    size: [560, 500],
    view,
    build(rig, assets) {
      Object.assign(rig.ui, { direction: 'rtl', theme: contrastTheme });
      menu(rig, assets);
      rig.user.press('dpadDown');
    },
  },
  dialog: {
    size: [560, 500],
    view,
    build(rig, assets) {
      rig.ui.theme = lightTheme;
      menu(rig, assets);
      void ask(rig.ui, {
        title: 'Erase your scores?',
        text: 'All ten high scores will be gone for good, along with their replays.',
        answers: ['Keep them', { text: 'Erase', variant: 'danger' }],
      });
      rig.step();
    },
  },
};
