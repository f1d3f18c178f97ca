// A camera and a HUD for each mouse. They follow the world and not the presses, so a replay splits the screen too.

import { readLevel, type Rect } from 'tickwright';
import { openUi } from 'tickwright/ui';
import { followCamera2, type FollowCamera2, type Frame } from 'tickwright/view';
import { content } from '#content';
import { Cat } from '../rules/cats.ts';
import { mouseOf, playersOf } from '../rules/state.ts';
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

/** Follows a player's mouse, or a cat where there is none. */
export function follow(
  frame: Frame,
  player: number | null,
  camera: { player?: number; viewport?: Rect } = {},
): FollowCamera2 {
  const { width, height } = readLevel(frame, content.pantry);
  return followCamera2(frame, () => mouseOf(frame.game, player ?? ONLOOKER) ?? frame.game.first([Cat]), {
    bounds: { x: 0, y: -height, width, height },
    deadZone: { width: 12, height: 8 },
    lookAhead: { x: 0.3, y: 0.25 },
    camera,
  });
}

export function openSplitScreen(frame: Frame): void {
  const ui = openUi(frame);
  let closers: (() => void)[] = [];

  function split(players: readonly number[]): void {
    for (const close of closers) close();
    const viewers = players.length === 2 || players.length === 4 ? players : [...players, ONLOOKER];
    closers = viewers.map((player, place) => {
      const camera = follow(frame, player, { player, viewport: viewportOf(place, viewers.length) });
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

  frame.subscribe(playersOf, split);
}
