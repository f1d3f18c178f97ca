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
  map,
  number,
  oneOf,
  online,
  optional,
  Owner,
  ownerOf,
  pointer,
  predict,
  replicate,
  resource,
  rewind,
  rules,
  string,
  system,
  text,
  Transform2,
  write,
} from '../../../src/index.ts';

// A game with every sort of action, argument and replicated value, in which one player's doings touch no other's.

export const SPEED = 6;

export const Controls = actions({
  move: axis2({}),
  zoom: axis({ wheel: true, limit: 3 }),
  wave: button({}),
  aim: pointer(),
  say: text(),
});

export const Trader = component('Trader', {
  waves: integer(),
  zoom: number(),
  said: string(),
  coins: integer(1000),
  stock: map(string(), integer()),
  sign: optional(list(oneOf(['buy', 'sell']))),
});
export const Cart = component('Cart', { life: integer(40), follows: entity() });
export const Weather = resource('Weather', { wind: number(), almanac: string() });
const Waved = event('Waved', { by: entity(), words: string() });

export const Spend = command(
  'spend',
  {
    trader: entity(),
    coins: integer(1, { min: 1, max: 5 }),
    ware: string('', { maxLength: 8 }),
    sign: optional(list(oneOf(['buy', 'sell']), [], { maxLength: 4 })),
  },
  (tick, { trader, coins, ware, sign }, player) => {
    if (!trader || !tick.has(trader, Trader) || ownerOf(tick, trader) !== player) return 'not-yours';
    const own = tick.write(trader, Trader);
    own.coins -= coins;
    own.stock = new Map([[ware, coins]]);
    own.sign = sign;
    return undefined;
  },
);

/** For the server alone. */
export const Storm = command('storm', {}, (tick) => void (tick.write(Weather).wind = -1000));

const walk = system('walk', [write(Transform2), write(Trader), Owner], (tick, at, trader, _owner, self) => {
  const { move, zoom, wave, say } = tick.input(Controls);
  at.x += move.x * SPEED * tick.dt;
  at.y += move.y * SPEED * tick.dt;
  trader.zoom = zoom;
  if (say) trader.said = say;
  if (!wave.pressed) return;
  trader.waves++;
  tick.emit(Waved, { by: self, words: rewind(tick, () => trader.said.slice(0, 8)) });
});

const trade = system('trade', (tick) => {
  const weather = tick.write(Weather);
  weather.wind += tick.random.range(-1, 1);
  // Larger than a packet.
  if (tick.number % 100 === 1) weather.almanac = `${weather.wind} `.repeat(100);
  if (tick.number % 10 === 0)
    tick.spawn(Cart({ follows: tick.all([Trader])[0] }), Transform2({ y: tick.random.next() }));
});

const roll = system('roll', [write(Transform2), write(Cart)], (tick, at, cart, self) => {
  at.x += tick.dt;
  if (--cart.life === 0) tick.despawn(self);
});

export const market = rules({
  actions: Controls,
  commands: [Spend, Storm],
  join: (tick, player) => void tick.spawn(Trader, Transform2, Owner({ player })),
  systems: [predict([walk]), trade, roll],
  online: online({
    seats: 4,
    rewind: { targets: [Trader] },
    replicate: [
      replicate(Transform2, { precision: { x: 0.01, y: 0.01 } }),
      replicate(Trader, { ownerOnly: ['stock'] }),
      Cart,
      Weather,
      Waved,
    ],
  }),
});
