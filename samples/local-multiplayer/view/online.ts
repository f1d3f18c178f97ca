// Online there is one mouse to a machine, so the screen isn't split. The rules are the same.

import {
  button,
  column,
  dialog,
  each,
  label,
  openUi,
  pauseScreen,
  row,
  textField,
  type Screen,
} from 'tickwright/ui';
import { openLobby, type Frame, type JoinOptions, type RoomInfo, type Online } from 'tickwright/view';
import { Mouse, mouseOf, playersOf, Round } from '../rules/state.ts';
import { playerHud } from './hud.ts';
import { COATS, GOLD, INK, PIXELS } from './look.ts';
import { follow } from './split.ts';

export function openOwnScreen(frame: Frame, { player, room }: Online): void {
  const ui = openUi(frame);
  const plate = { margin: 2, padding: [2, 5], gap: 2, fill: INK, ...PIXELS } as const;
  const rivals = () => playersOf(frame.game).filter((other) => other !== player);
  const score = (rival: number) =>
    label(
      () =>
        `${COATS[rival]!.name} ${frame.game.find(mouseOf(frame.game, rival) ?? null, Mouse)?.stored ?? 0}`,
      {
        color: COATS[rival]!.color,
      },
    );
  follow(frame, player);
  if (player !== null) ui.show(playerHud(frame, player, 'topLeft'));
  ui.show(column({ anchor: 'topRight', align: 'end', ...plate }, label(`Room ${room}`), each(rivals, score)));
  ui.show(
    column(
      { anchor: 'bottom', ...plate, hidden: () => frame.game.get(Round).phase !== 'waiting' },
      label('One more to begin', { size: 16, color: GOLD }),
      label("Send a friend this page's address"),
    ),
  );
}

/** The pause menu, which leads to the rooms wherever there is a server. */
export function menuOf(frame: Frame): Screen {
  const { online } = frame;
  return pauseScreen({
    dialog: online && { title: 'The raid goes on' },
    extra: ({ stack }) => [
      !!openLobby(frame).server && button('Rooms', () => stack.push(roomsScreen)),
      online && button('Play on this machine', online.leave),
    ],
  });
}

const roomsScreen: Screen = {
  name: 'rooms',
  pauses: true,
  layer: { space: 'canvas', backdrop: true },
  open(screen) {
    const lobby = openLobby(screen.frame);
    let rooms: readonly RoomInfo[] = [];
    let [code, news] = ['', ''];
    const complain = ({ problem }: { problem: string }) => (news = problem);
    // If it is admitted, the whole view starts again in the room, and this screen is gone.
    const join = (options: JoinOptions) => () => {
      news = 'Joining…';
      lobby.join(options).catch(complain);
    };
    const entry = ({ code: room, players, seats }: RoomInfo) =>
      row(
        { gap: 8 },
        label(`${room}  ${players}/${seats}`, { grow: 1 }),
        button('Join', join({ room }), { disabled: players === seats }),
        button('Watch', join({ room, spectate: true })),
      );
    lobby.list().then((listed) => (rooms = listed.slice(0, 4)), complain);
    return dialog(
      { title: 'Rooms', width: 380, gap: 10 },
      each(() => rooms, entry),
      textField(
        'Code',
        () => code,
        (text) => (code = text),
        { maxLength: 16, onSubmit: () => join({ room: code })() },
      ),
      row(
        { gap: 8 },
        button('New room', join({ create: {} }), { grow: 1 }),
        button('Private room', join({ create: { private: true } }), { grow: 1 }),
      ),
      label(() => news, { live: true, hidden: () => !news }),
      button('Back', () => screen.close()),
    );
  },
};
