import termkit from 'terminal-kit';

/** A true-colour screen buffer with delta drawing. Its attributes are packed beforehand, which ours are not. */
export function open({ width, height, rows }, stdout) {
  const term = termkit.createTerminal({ stdout, generic: 'xterm-truecolor', appId: 'xterm-truecolor' });
  const buffer = new termkit.ScreenBufferHD({ dst: term, width, height });
  const packed = rows.map((spans) =>
    spans.map(({ x, text, style: { background, ...style } }) => ({
      x,
      text,
      attr: buffer.object2attr({ ...style, bgColor: background }),
    })),
  );
  return (frame) => {
    // The spans cover every cell, so it needn't be cleared.
    frame.forEach((row, y) => {
      for (const { x, text, attr } of packed[row]) buffer.put({ x, y, attr }, text);
    });
    buffer.draw({ delta: true });
  };
}
