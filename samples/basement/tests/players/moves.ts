// What the scripted players have in common. They send commands, and read only what the panels show.

import { whyRefused, type Cell, type Command, type Outlook } from 'tickwright';
import { Build, itemOf, refuseIfUnavailable } from '../../rules/building/index.ts';
import { circuitAt, powerOf } from '../../rules/power/index.ts';
import { Sensor, TakeOver } from '../../rules/sensors/index.ts';
import { roomAt, Site } from '../../rules/site/index.ts';

export type Move = readonly [command: Command, args?: object];

/** What a player would like to do now. Each move is made, unless it is refused, before the next is asked for. */
export type Player = (world: Outlook) => Iterable<Move>;

export function isAllowed(world: Outlook, [command, args]: Move): boolean {
  return whyRefused(world, command, args) === undefined;
}

/** The first of some moves that would be accepted, if any. */
export function oneOf(world: Outlook, moves: readonly Move[]): Move[] {
  const move = moves.find((each) => isAllowed(world, each));
  return move ? [move] : [];
}

export function takeCamera(world: Outlook, room: string): Move[] {
  return world
    .all([Sensor])
    .filter((sensor) => world.get(sensor, Sensor).kind === 'camera')
    .filter((sensor) => roomAt(world, world.get(sensor, Sensor).cell)?.id === room)
    .map((sensor) => [TakeOver, { sensor }]);
}

/** Builds a machine beside anything that has power to spare for it. */
export function plugIn(world: Outlook, id: string): Move[] {
  const item = itemOf(world, id);
  if (item?.sort !== 'machine' || refuseIfUnavailable(world, item)) return [];
  const { width } = world.get(Site);
  const sockets: Cell[] = [];
  powerOf(world).circuitNumbers.forEach((isLive, i) => {
    if (!isLive) return;
    const [column, row] = [i % width, Math.floor(i / width)];
    const { supply, demand } = circuitAt(world, { column, row })!;
    if (supply - demand < item.machine.draw) return;
    for (const by of [-1, 1]) sockets.push({ column: column + by, row }, { column, row: row + by });
  });
  return oneOf(
    world,
    sockets.map((cell) => [Build, { item: id, ...cell }]),
  );
}
