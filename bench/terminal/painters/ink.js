import { setTimeout as sleep } from 'node:timers/promises';

// Read as the packages load: true colour, React's fast build, and frames even where CI is set.
Object.assign(process.env, { FORCE_COLOR: '3', NODE_ENV: 'production', CI: 'false' });
delete process.env.NO_COLOR;
const { Box, render, Text } = await import('ink');
const { createElement } = await import('react');

/**
 * Incremental rendering, with each row's element made beforehand so that React skips those that stay.
 * It is 6.6, since in 6.8 each incremental frame lands a row lower than the last.
 */
export function open({ rows }, stdout) {
  // It redraws everything if its output reaches the last row.
  stdout.rows++;
  const lines = rows.map((spans) => createElement(Text, { wrap: 'truncate' }, ...spans.map(spanOf)));
  const app = render(null, { stdout, incrementalRendering: true, maxFps: 1000, patchConsole: false });
  return async (frame) => {
    app.rerender(createElement(Box, { flexDirection: 'column' }, ...frame.map((row) => lines[row])));
    // Its two throttles must each run out, or frames are dropped. Waiting takes no CPU time.
    for (let throttle = 0; throttle < 2; throttle++) await sleep(2);
  };
}

function spanOf({ text, style: { background, dim, strike, ...style } }) {
  return createElement(
    Text,
    { ...style, backgroundColor: background, dimColor: dim, strikethrough: strike },
    text,
  );
}
