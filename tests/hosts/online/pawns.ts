import * as tw from '../../../src/index.ts';
import { view } from '../../../src/view.ts';

export const Controls = tw.actions({
  move: tw.axis2({ keys: 'wasd' }),
  ring: tw.button({ keys: ['Space'] }),
});
export const Pawn = tw.component('Pawn', { x: tw.number() });
export const Board = tw.resource('Board', { turns: tw.integer(), lastSender: tw.integer(-1) });
/** It stays on the server, so a client rings in the belief that it may. */
const Hush = tw.resource('Hush', { on: tw.boolean() });
export const Rang = tw.event('Rang', { x: tw.number() });
export const Sign = tw.command('sign', {}, (tick, _, player) => void (tick.write(Board).lastSender = player));
export const Silence = tw.command('silence', {}, (tick) => void (tick.write(Hush).on = true));
export const Load = tw.command('load', {}, (tick) => void tick.load('cave'));

const rules = tw.rules({
  actions: Controls,
  commands: [Sign, Silence, Load],
  join: (tick, player) => void tick.spawn(Pawn, tw.Owner({ player })),
  leave: (tick, player) => tw.ownedBy(tick, player).forEach((pawn) => tick.despawn(pawn)),
  systems: [
    tw.system('turn', (tick) => void tick.write(Board).turns++),
    tw.predict([
      tw.system('walk', [tw.write(Pawn), tw.Owner], (tick, pawn, { player }) => {
        const { move, ring } = tick.input(Controls, player);
        pawn.x += move.x;
        if (ring.pressed && !tick.get(Hush).on) tick.emit(Rang, { x: pawn.x });
      }),
    ]),
  ],
  online: tw.online({ seats: 2, replicate: [Pawn, Board, Rang] }),
});

export const xOf = (world, player) => world.get(tw.ownedBy(world, player)[0], Pawn).x;

export const pawns = (start = () => {}) => ({
  id: 'pawns',
  name: 'Pawns',
  tickRate: 60,
  fingerprint: '',
  rules,
  view: async () => view({ actions: Controls, start }),
  manifest: { assets: { map: { kind: 'data', file: 'map', bundle: 'cave' } } },
  files: { map: 'map' },
});
