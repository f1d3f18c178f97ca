import xterm from '@xterm/headless';

// The add-on reads its table from the start of a Buffer's memory, so that Buffer mustn't come from Node's pool.
const { poolSize } = Buffer;
Buffer.poolSize = 0;
const { UnicodeGraphemesAddon } = await import('@xterm/addon-unicode-graphemes');
Buffer.poolSize = poolSize;

/** A terminal with no window. Without `graphemes` it measures each code point alone, as Unicode 6 did. */
export function emulator(cols: number, rows: number, { graphemes = true } = {}): xterm.Terminal {
  const terminal = new xterm.Terminal({ cols, rows, allowProposedApi: true });
  if (graphemes) terminal.loadAddon(new UnicodeGraphemesAddon());
  return terminal;
}
