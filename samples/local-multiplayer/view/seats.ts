// Who holds which device. The action map remembers that, so nothing is kept here.

import type { Control, Frame } from 'tickwright/view';
import { SEATS } from '../rules/state.ts';

const HALVES = [
  { move: 'wasd', dash: 'Space', leave: 'KeyQ', joins: ['KeyW', 'KeyA', 'KeyS', 'KeyD', 'Space'] },
  {
    move: 'arrows',
    dash: 'Enter',
    leave: 'Backspace',
    joins: ['ArrowUp', 'ArrowLeft', 'ArrowDown', 'ArrowRight', 'Enter'],
  },
] as const;

const PLAYERS = Array.from({ length: SEATS }, (_, player) => player);

/** Returns what to run in each frame. */
export function openSeats(frame: Frame): () => void {
  const { controls, devices } = frame;
  const vacate = (player: number): void => {
    // With no list at all, player 0 would have every spare device.
    controls.assign(player, []);
    frame.leave(player);
  };
  const seat = (
    ...assignment: [Parameters<typeof controls.assign>[1], Parameters<typeof controls.assign>[2]?]
  ): void => {
    const player = PLAYERS.find((player) => controls.devicesOf(player).length === 0);
    if (player === undefined) return;
    controls.assign(player, ...assignment);
    frame.join(player);
  };
  const holderOf = (dash: Control): number | undefined =>
    PLAYERS.find(
      (player) =>
        controls.devicesOf(player).includes(devices.keyboard) &&
        controls.bindings('dash', player).includes(dash),
    );

  // At the start, and on coming back from a room, player 0 has every device. But here everyone presses to join.
  if (controls.devicesOf(0).includes(devices.mouse)) PLAYERS.forEach(vacate);
  frame.signal.addEventListener('abort', devices.claim(...HALVES.flatMap(({ joins }) => joins)));

  return () => {
    for (const pad of controls.joiningPads())
      if (!pad.pressed('select')) seat([pad], { dash: { pad: 'south' } });
    for (const { move, dash, leave, joins } of HALVES) {
      const holder = holderOf(dash);
      if (holder !== undefined) {
        if (devices.pressed(leave)) vacate(holder);
      } else if (joins.some((key) => devices.pressed(key))) {
        seat([devices.keyboard], { move: { keys: move }, dash: { keys: [dash] } });
      }
    }
    for (const player of PLAYERS)
      if (controls.devicesOf(player).some((device) => device.pressed('select'))) vacate(player);
  };
}
