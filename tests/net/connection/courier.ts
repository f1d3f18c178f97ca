import {
  actions,
  axis,
  axis2,
  button,
  command,
  component,
  entity,
  event,
  integer,
  list,
  number,
  online,
  ownedBy,
  Owner,
  pointer,
  predict,
  replicate,
  resource,
  rules,
  string,
  system,
  tag,
  text,
  Transform2,
  write,
} from '../../../src/index.ts';

// A small game that tallies all the input that it runs, so that a test can tell what the server was given.

export const Controls = actions({
  move: axis2({ keys: 'wasd' }),
  fire: button(),
  look: axis2({ mouse: true }),
  lean: axis({ limit: 4 }),
  aim: pointer(),
  say: text(),
  note: text(),
});

export const Courier = component('Courier', {
  presses: integer(),
  releases: integer(),
  turned: number(),
  said: string(),
  noted: string(),
});
export const Parcel = component('Parcel', { weight: integer() });
export const Drifting = tag('Drifting');
export const Ledger = resource('Ledger', { lines: list(string()) });

export const Fired = event('Fired', { by: entity(), count: integer() });
export const Taken = event('Taken', { parcel: entity(), weight: integer() });
export const Dropped = event('Dropped', { parcel: entity() });
export const Whispered = event('Whispered', { to: entity(), words: string() });
export const Noted = event('Noted', { line: string() });

export const Take = command('take', { parcel: entity() }, (tick, { parcel }) => {
  const { weight } = tick.get(parcel, Parcel);
  if (weight > 10) return 'too-heavy';
  tick.emit(Taken, { parcel, weight });
  tick.despawn(parcel);
});
export const Drop = command(
  'drop',
  { x: number(), weight: integer(1, { min: 1, max: 99 }) },
  (tick, { x, weight }) => {
    tick.emit(Dropped, { parcel: tick.spawn(Parcel({ weight }), Transform2({ x })) });
  },
);
export const Note = command('note', { line: string() }, (tick, { line }) => {
  tick.write(Ledger).lines.push(line);
  tick.emit(Noted, { line });
});
export const Dismiss = command('dismiss', { player: integer() }, (tick, { player }) => {
  const [to] = ownedBy(tick, player);
  tick.emit(Whispered, { to, words: 'go home' });
  tick.despawn(to);
});

const act = system('act', [write(Transform2), write(Courier)], (tick, at, courier, by) => {
  const { move, fire, look, say, note } = tick.input(Controls);
  at.x += move.x * 6 * tick.dt;
  at.y += move.y * 6 * tick.dt;
  if (fire.pressed) tick.emit(Fired, { by, count: ++courier.presses });
  if (fire.released) courier.releases++;
  courier.turned += look.x;
  courier.said += say;
  courier.noted += note;
});

const drift = system('drift', [write(Transform2), Drifting], (tick, at) => {
  at.y += tick.random.range(-0.1, 0.1);
});

export function courierRules(options = {}, systems = []) {
  return rules({
    actions: Controls,
    commands: [Take, Drop, Note, Dismiss],
    start: (tick) => void tick.spawn(Drifting, Transform2),
    join: (tick, player) => void tick.spawn(Owner({ player }), Courier, Transform2({ x: player * 100 })),
    leave: (tick, player) => ownedBy(tick, player).forEach((owned) => tick.despawn(owned)),
    systems: [predict([act]), drift, ...systems],
    online: online({
      seats: 3,
      replicate: [
        replicate(Transform2, { precision: 0.01 }),
        Courier,
        Parcel,
        Drifting,
        Ledger,
        Fired,
        Taken,
        Dropped,
        Noted,
        replicate(Whispered, { to: 'owner' }),
      ],
      ...options,
    }),
  });
}

export const courierOf = (machine, player) =>
  machine.all(Owner, Courier, Transform2).find((one) => one.player === player);
