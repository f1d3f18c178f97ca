import { Encoder, Grid } from '../../../dist/terminal.js';

export function open({ width, height, rows }, stdout) {
  const grid = new Grid(width, height);
  const encoder = new Encoder(24);
  return (frame) => {
    const screen = grid.begin();
    frame.forEach((row, y) => {
      for (const { x, text, style } of rows[row]) screen.write(x, y, text, style);
    });
    const changes = encoder.encode(grid);
    if (changes) stdout.write(changes);
  };
}
