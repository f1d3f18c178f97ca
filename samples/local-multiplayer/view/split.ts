// A camera and a HUD for each mouse. They follow the world and not the presses, so a replay splits the screen too.

import { readLevel, type Rect } from 'tickwright';
import { openUi } from 'tickwright/ui';
import { followCamera2, type Frame } from 'tickwright/view';
import { content } from '#content';
import { Cat } from '../rules/cats.ts';
import { Mouse, mouseOf } from '../rules/state.ts';
import { emptySeat, playerHud } from './hud.ts';

/** No player has this number, so a layer can name the camera that is nobody's. */
const ONLOOKER = 99;
/** Each HUD keeps to its own corner of the screen, clear of the banner. */
const CORNERS = ['topLeft', 'topRight', 'bottomLeft', 'bottomRight'] as const;

/** In fractions of the screen, from its bottom left. One player has half, and the other half invites a second. */
function viewportOf(place: number, places: number): Rect {
  if (places === 1) return { x: 0, y: 0, width: 1, height: 1 };
  const x = (place % 2) / 2;
  return places === 2
    ? { x, y: 0, width: 0.5, height: 1 }
    : { x, y: place < 2 ? 0.5 : 0, width: 0.5, height: 0.5 };
}

export function openSplitScreen(frame: Frame): void {
  const ui = openUi(frame);
  const { width, height } = readLevel(frame, content.pantry);
  const bounds = { x: 0, y: -height, width, height };
  let closers: (() => void)[] = [];

  function split(players: readonly number[]): void {
    for (const close of closers) close();
    const viewers = players.length === 2 || players.length === 4 ? players : [...players, ONLOOKER];
    closers = viewers.map((player, place) => {
      const subject = () => (player === ONLOOKER ? frame.game.first([Cat]) : mouseOf(frame.game, player));
      const camera = followCamera2(frame, subject, {
        bounds,
        deadZone: { width: 12, height: 8 },
        lookAhead: { x: 0.3, y: 0.25 },
        camera: { player, viewport: viewportOf(place, viewers.length) },
      });
      const hud = ui.show(
        player === ONLOOKER ? emptySeat(players.length) : playerHud(frame, player, CORNERS[place]!),
        {
          player,
        },
      );
      return () => {
        camera.dispose();
        hud.close();
      };
    });
  }

  frame.subscribe(
    (game) =>
      game
        .all([Mouse])
        .map((mouse) => game.get(mouse, Mouse).player)
        .toSorted(),
    split,
  );
}
