import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import xterm from '@xterm/headless';
import { takeTurns } from '../support/sides.js';
import { median, row } from '../support/statistics.js';
import { loadGame } from './games/load.js';

const PEERS = ['terminal-kit', 'ink'];

/** Each film's game, and its length in frames. */
const FILMS = {
  idle: ['linesweeper', 30],
  linesweeper: ['linesweeper', 300],
  basement: ['basement', 60],
  repaint: ['linesweeper', 21],
};

export async function* rows({ scratch, wanted, peers }) {
  for (const [name, [game, length]] of Object.entries(FILMS)) {
    if (!wanted(name)) continue;
    const project = await loadGame(game);
    const film = await project.companion[name](project, length);
    const file = join(scratch, `${name}.json`);
    writeFileSync(file, JSON.stringify(film));

    const painters = ['ours', ...(peers ? PEERS : [])];
    const sides = takeTurns(
      painters.map((painter) => [join(import.meta.dirname, 'paint.js'), painter, file]),
    );
    for (const painter of painters) await checkLastFrame(film, painter, readFileSync(`${file}.${painter}`));
    for (const [kind, unit, field] of [
      ['bytes', 'bytes a frame', 'bytes'],
      ['cpu', 'µs a frame', 'microseconds'],
    ]) {
      const [ours, ...theirs] = sides.map((rounds) => median(rounds.map((round) => round[field])));
      if (!peers) yield row(`${name}-${kind}`, unit, ours);
      for (const [index, peer] of theirs.entries()) {
        const result = row(`${name}-${kind}`, unit, ours, peer, PEERS[index]);
        yield ours === 0 && peer === 0 ? { ...result, ratio: 1 } : result;
      }
    }
  }
  if (wanted('headless')) yield* headlessRows();
}

/** With the engine's development checks off, as a game ships. A lost game is shorter, so only won ones count. */
function* headlessRows() {
  const script = join(import.meta.dirname, 'headless.js');
  const games = JSON.parse(execFileSync(process.execPath, ['--conditions=production', script]));
  const won = games.filter(({ outcome }) => outcome === 'escaped');
  if (won.length === 0) throw new Error(`The careful player won no game: ${JSON.stringify(games)}`);
  const length = median(won.map(({ ticks }) => ticks));
  yield row('headless-ticks', 'ticks a second', median(won.map(({ ticks, seconds }) => ticks / seconds)));
  yield row(
    'headless-game',
    `s for a won game of ${length} ticks`,
    median(won.map(({ seconds }) => seconds)),
  );
  yield row('headless-first-game', 's, before the compiler is warm', games[0].seconds);
}

/** A side counts only if an emulator that is given all it wrote shows the last frame, in its colours. */
async function checkLastFrame({ width, height, rows, frames }, painter, bytes) {
  // Ink needs a spare row and a spare column.
  const terminal = new xterm.Terminal({
    cols: width + 1,
    rows: height + 1,
    convertEol: true,
    allowProposedApi: true,
  });
  await new Promise((resolve) => terminal.write(bytes, resolve));
  frames.at(-1).forEach((row, y) => {
    const line = terminal.buffer.active.getLine(y);
    for (const { x, text, style } of rows[row]) {
      const shown = line.translateToString(false, x, x + [...text].length);
      const background = Number.parseInt(style.background.slice(1), 16);
      if (shown !== text || line.getCell(x).getBgColor() !== background)
        throw new Error(`At ${x}, ${y}, ${painter} shows "${shown}" for "${text}" on ${style.background}.`);
    }
  });
}
