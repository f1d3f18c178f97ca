// The stack, the falling piece, its ghost and the previews.

import { clamp, damp, type Vec2 } from 'tickwright';
import { LOCK_DELAY } from '../../rules/falling.ts';
import type { Kind } from '../../rules/pieces.ts';
import { PREVIEWS } from '../../rules/queue.ts';
import { Ended, Held, Locked, Piece, Queue, Round, Settled, Turned, Well } from '../../rules/state.ts';
import { countInRow, kindOf, landingOf, markOf, ROWS, WIDTH } from '../../rules/well.ts';
import type { App } from '../app.ts';
import { SPENT } from '../../shared/palette.ts';
import { beamFront } from './beam.ts';
import { linksOf, type Finish, type Glass } from './glass.ts';

const FLASH_SECONDS = 0.18;
const SETTLE_SECONDS = 0.11;
/** In rows a second: how fast the light drains from a lost well. */
const DRAIN_SPEED = 26;

export function stackDrawer({ frame }: App, glass: Glass): () => void {
  let locked = { mark: 0, time: -Infinity };
  let settled = { rows: [] as readonly number[], time: -Infinity };
  let endedAt = -Infinity;
  frame.subscribe(Locked, ({ piece }) => {
    locked = { mark: markOf(piece.kind, frame.game.get(Well).pieces - 1), time: frame.time };
  });
  frame.subscribe(Settled, ({ rows }) => (settled = { rows, time: frame.time }));
  frame.subscribe(Ended, () => (endedAt = frame.time));

  return () => {
    const { grid } = frame.game.get(Well);
    const round = frame.game.get(Round);
    const flash = Math.max(0, 1 - (frame.time - locked.time) / FLASH_SECONDS);
    const unsettled = 1 - Math.min(1, (frame.time - settled.time) / SETTLE_SECONDS) ** 2;
    const drained = round.phase === 'lost' ? (frame.time - endedAt) * DRAIN_SPEED : 0;
    const front = beamFront(round);
    for (let y = 0; y < ROWS; y++) {
      const swept = countInRow(grid, y) === WIDTH;
      // The rules have moved this row down already, by as many as were swept beneath it.
      const lift = unsettled * settled.rows.filter((row, below) => row - below <= y).length;
      for (let x = 0; x < WIDTH; x++) {
        const mark = grid[y * WIDTH + x]!;
        if (mark === 0 || (swept && x < front)) continue;
        const links = linksOf((across, up) => grid[(y + up) * WIDTH + x + across] === mark);
        const lit = swept ? clamp(1 - (x - front) / 5, 0.15, 1) : mark === locked.mark ? 0.5 * flash : 0;
        glass.cell(kindOf(mark), x + 0.5, y + 0.5 + lift, links, {
          white: lit,
          color: y < drained ? SPENT : undefined,
        });
      }
    }
  };
}

export function pieceDrawer({ frame }: App, glass: Glass): () => void {
  /** Where it is drawn, which trails its place by a few frames. A new or turned piece starts at its place. */
  let shown: { x: number; y: number } | undefined;
  const snap = (): void => (shown = undefined);
  frame.subscribe(Locked, snap);
  frame.subscribe(Held, snap);
  frame.subscribe(Turned, snap);

  return () => {
    if (frame.game.get(Round).phase !== 'falling') return snap();
    const piece = frame.game.get(Piece);
    const { kind, x, y, turns, rested } = piece;
    shown ??= { x, y };
    shown.x = damp(shown.x, x, 60, frame.dt);
    shown.y = damp(shown.y, y, 50, frame.dt);
    const landing = landingOf(frame.game.get(Well).grid, piece);
    glass.piece({ kind, x: x + 0.5, y: landing.y + 0.5, turns }, { hollow: true });
    glass.piece({ kind, x: shown.x + 0.5, y: shown.y + 0.5, turns }, { white: (0.35 * rested) / LOCK_DELAY });
  };
}

export function drawPreviews({ frame, layout }: App, glass: Glass): void {
  const { next, held, mayHold } = frame.game.get(Queue);
  const { trays, previews: size } = layout.places;
  const put = (kind: Kind, tray: Vec2, depth: number, finish: Finish): void =>
    glass.preview(kind, tray.x, tray.y - depth * size, { size, ...finish });
  if (held) put(held, trays.hold, 1.7, { color: mayHold ? undefined : SPENT });
  next.slice(0, PREVIEWS).forEach((kind, i) => {
    if (i === 0) put(kind, trays.next, 1.7, {});
    else put(kind, trays.next, 2.3 + 2.75 * i, { size: size * 0.8 });
  });
}
