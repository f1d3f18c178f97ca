import fc from 'fast-check';
import { expect, it } from 'vitest';
import { command, entity, integer, refuse, resource, rules, whyRefused } from '../../../src/index.ts';
import { prepareCommand } from '../../../src/sim/input/index.ts';
import { originOf, Simulation } from '../../../src/sim/simulation/index.ts';
import { codeOf } from '../../support/errors.ts';

const Purse = resource('Purse', { coins: integer(10) });
const Buy = command(
  'buy',
  { price: integer(1, { min: -5, max: 20 }), from: entity() },
  {
    check(world, { price }, player) {
      if (player === 1) return refuse('guest', 'Guests only look.');
      const short = price - world.get(Purse).coins;
      return short > 0 ? refuse('too-dear', `You are ${short} short.`, { short }) : undefined;
    },
    run(tick, { price }) {
      tick.write(Purse).coins -= price;
      return 'not a refusal';
    },
  },
);
const shop = rules({ commands: [Buy] });
const open = () => new Simulation(shop, originOf(shop, { players: [0, 1] }));
const send = (simulation, args, player = 0) =>
  simulation.step({ commands: [prepareCommand(Buy, args, player)] }).outcomes[0];

it("gives the check's words and details, and doesn't run what it refuses", () => {
  const simulation = open();
  const words = { reason: 'too-dear', message: 'You are 2 short.' };
  expect(whyRefused(simulation.world, Buy, { price: 12 })).toEqual({ ...words, details: { short: 2 } });
  expect(send(simulation, { price: 12 })).toEqual({ ok: false, ...words });
  expect(send(simulation, { price: 4 })).toEqual({ ok: true });
  expect(simulation.world.get(Purse).coins).toBe(6);
});

it('foresees every outcome, and changes nothing by asking', () => {
  const order = fc.tuple(fc.integer({ min: -5, max: 20 }), fc.nat(2), fc.nat(2));
  fc.assert(
    fc.property(fc.array(order), (orders) => {
      const simulation = open();
      const { world } = simulation;
      const sellers = [null, world.spawn(), world.spawn()];
      world.despawn(sellers[2]);
      for (const [price, player, seller] of orders) {
        const args = { price, from: sellers[seller] };
        const before = simulation.hash();
        const refusal = whyRefused(world, Buy, args, player);
        expect(simulation.hash()).toBe(before);
        const { reason, message } = send(simulation, args, player);
        expect([reason, message]).toEqual([refusal?.reason, refusal?.message]);
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});

it('throws for bad arguments, and for a command that lacks a part', () => {
  expect(codeOf(() => whyRefused(open().world, Buy, { price: 21 }))).toBe('value-out-of-range');
  expect(codeOf(() => command('half', {}, { check() {} }))).toBe('command-invalid');
  expect(codeOf(() => command('none', {}))).toBe('command-invalid');
});
