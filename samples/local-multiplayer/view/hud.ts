import { box, column, image, label, match, row, type Anchor, type UiNode } from 'tickwright/ui';
import type { Frame } from 'tickwright/view';
import { content } from '#content';
import { Winded } from '../rules/mice.ts';
import { leadersOf, MOST_CARRIED, Mouse, mouseOf, Round } from '../rules/state.ts';
import { COATS, FRAME, GOLD, INK, PIXELS } from './look.ts';

const DASH_BAR = 26;

/** It is shown in a layer of that player's, so its edges are those of that player's view. */
export function playerHud(frame: Frame, player: number, anchor: Anchor): UiNode {
  const { name, color } = COATS[player]!;
  const mouse = () => frame.game.find(mouseOf(frame.game, player) ?? null, Mouse);
  const breath = (): number => {
    const winded = frame.game.find(mouseOf(frame.game, player) ?? null, Winded);
    return winded ? winded.time / winded.seconds : 1;
  };
  const pips = Array.from({ length: MOST_CARRIED }, (_, i) =>
    box({ width: 5, height: 5, fill: () => (i < (mouse()?.carried ?? 0) ? GOLD : '#54406b') }),
  );
  return box(
    { anchor: 'fill', border: 1, borderColor: color, ...PIXELS },
    row(
      { anchor, margin: 1, padding: [2, 5], gap: 6, fill: INK },
      label(() => `${name} ${mouse()?.stored ?? 0}`, { size: 16, color }),
      column(
        { gap: 2 },
        row({ gap: 2 }, pips),
        box({ width: () => Math.round(DASH_BAR * breath()), height: 2, fill: color }),
      ),
    ),
  );
}

/** Over the view that is nobody's. With no players that is the whole screen, and this is the title. */
export function emptySeat(players: number): UiNode {
  const key = (does: string, keys: string) =>
    row({ gap: 6 }, label(does, { color: GOLD, width: 50, textAlign: 'end' }), label(keys));
  return column(
    { anchor: 'fill', justify: 'center', align: 'center', gap: 5, fill: '#1a1022e6', ...PIXELS },
    players === 0 && [
      image(content.creatures, { frame: FRAME.cheese, width: 96, height: 96, margin: -30 }),
      label('Pantry Raid', { size: 40, color: GOLD }),
      label('Carry cheese to your nest. Dash to rob a rival. Hide from cats under the slats.', {
        margin: [0, 0, 14, 0],
      }),
    ],
    label(players === 1 ? 'One more to begin' : 'Press to join', { size: 16 }),
    column(
      { gap: 2 },
      key('Keys', 'WASD, Space to dash'),
      key('Keys', 'Arrows, Enter to dash'),
      key('Pad', 'Any button'),
    ),
  );
}

/** What all the players share, across the whole screen. */
export function banner(frame: Frame): UiNode {
  const round = () => frame.game.get(Round);
  const plate = { fill: INK, padding: [3, 8], align: 'center', gap: 2, ...PIXELS } as const;
  const clock = () => `${Math.floor(round().seconds / 60)}:${String(round().seconds % 60).padStart(2, '0')}`;
  const result = (): string => {
    const [leader, ...others] = leadersOf(frame.game);
    return leader === undefined || others.length > 0 ? 'A draw!' : `${COATS[leader]!.name} wins!`;
  };
  const plates = {
    waiting: () => null,
    counting: () =>
      column(
        { anchor: 'center', ...plate },
        label('Raid in'),
        label(() => round().seconds, { size: 32, color: GOLD }),
      ),
    raiding: () =>
      column(
        { anchor: 'top', width: 56, ...plate },
        label(clock, { size: 16, color: () => (round().seconds <= 10 ? GOLD : PIXELS.color) }),
      ),
    over: () =>
      column(
        { anchor: 'center', ...plate },
        label(result, { size: 32, color: GOLD }),
        label('Dash for another raid'),
      ),
  };
  return box(
    { anchor: 'fill' },
    match(
      () => round().phase,
      (phase) => plates[phase](),
    ),
  );
}
