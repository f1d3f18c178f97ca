// A film is the frames that a game drew, as rows of styled spans, so that every side can be given the same ones.

const DEFAULTS = { color: '#d0d0d0', background: '#000000' };

/** Films `count` frames of a simulated terminal, calling `advance` before each. Equal rows are stored once. */
export function film(game, count, advance) {
  const { width, height } = game.grid;
  const rows = new Map();
  const frames = Array.from({ length: count }, (_, frame) => {
    advance(frame);
    return Array.from({ length: height }, (_, y) => {
      const row = JSON.stringify(spansOf(game.grid, y));
      if (!rows.has(row)) rows.set(row, rows.size);
      return rows.get(row);
    });
  });
  return { width, height, rows: [...rows.keys()].map((row) => JSON.parse(row)), frames };
}

/** ScreenBufferHD has only true colours, so the terminal's own are replaced for all sides. */
function spansOf(grid, y) {
  const spans = [];
  let last;
  for (let x = 0; x < grid.width; x++) {
    const { text, ...style } = grid.cellAt(x, y);
    for (const part in DEFAULTS) if (!style[part]?.startsWith('#')) style[part] = DEFAULTS[part];
    const look = JSON.stringify(style);
    if (look === last) spans.at(-1).text += text;
    else spans.push({ x, text, style });
    last = look;
  }
  return spans;
}
