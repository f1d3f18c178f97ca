import { join } from 'node:path';
import { expect, it } from 'vitest';
import { cli, execute, plain, REPOSITORY, scratchProject } from './support/projects.ts';

// Each line that is marked must fail to compile, and no other may.
const RULES = `
import * as t from 'tickwright';
import { content } from '#content';

export const Controls = t.actions({ move: t.axis2({ keys: 'wasd' }), fire: t.button({ keys: ['Space'] }) });
const Effect = t.recursive((effect) => t.union({ hit: { amount: t.integer() }, all: { of: t.list(effect) } }));
export const Hand = t.component('Hand', { cards: t.list(t.struct({ effect: Effect })), owner: t.entity(), suit: t.oneOf(['red', 'black']) });
const Table = t.resource('Table', { piles: t.map(t.string(), t.list(t.integer())), board: t.blob(Uint8Array, 9), best: t.optional(t.vec2()) });
const Asleep = t.tag('Asleep');
export const Play = t.command('play', { index: t.integer() }, (_, { index }) => (index > 3 ? 'no-card' : undefined));
export const Buy = t.command('buy', { price: t.integer() }, {
  check(world, { price }) {
    world.write(Table); // !
    if (world.count([Hand]) === 0) return t.refuse('no-hand', 'Deal first.');
    return price > 3 ? t.refuse('too-dear', 'Too dear.', { short: price - 3 }) : undefined;
  },
  run: (tick) => tick.write(Table).piles.clear(),
});

function damage(effect: t.Frozen<t.ValueOf<typeof Effect>>): number {
  return effect.kind === 'hit' ? effect.amount : effect.of.reduce((sum, part) => sum + damage(part), 0);
}

export default t.rules({
  actions: Controls,
  setup: { level: t.integer(1) },
  commands: [Play],
  start(tick, { level }) {
    tick.spawn(t.Sprite({ image: content.hero, tint: '#f00', frame: level }), Asleep, Hand({ cards: [{ effect: { kind: 'all', of: [{ kind: 'hit' }] } }] }));
    tick.write(Table).piles.get('deck')?.push(tick.write(Table).board[0]!++);
    tick.spawn(t.Sprite({ image: content.heroo })); // !
    tick.spawn(Hand({ suit: 'green' })); // !
    tick.spawn(Table); // !
    const pond = tick.spawn(t.Material({ shader: content.water, roughness: 0, params: { height: 1, tint: '#08f', foam: content.hero } }));
    tick.spawn(t.Material({ ...t.copy(tick.get(pond, t.Material)), metallic: 1 }), t.Geometry({ ...t.shapeGeometry('box'), indices: new Uint16Array(3) }));
    t.paramsOf(tick.write(pond, t.Material), content.water).height = 2;
    t.paramsOf(tick.write(pond, t.Material), content.water).hieght = 2; // !
    tick.spawn(t.Material({ shader: content.water, params: { hieght: 1 } })); // !
    tick.spawn(t.Material({ shader: content.water, params: { tint: 1 } })); // !
    tick.spawn(t.Material({ params: { height: 1 } })); // !
    tick.spawn(t.Material({ shader: content.hero })); // !
    tick.get(Table).board[0] = 1; // !
    tick.get(Table).piles.clear(); // !
    tick.get(Table).best.x; // !
    tick.input(Controls).fier; // !
    tick.columns([t.write(t.Transform2), t.Sprite], (at, sprite, start) => {
      at.x[start] = sprite.pivot.x[start]!;
      sprite.frame[start] = 1; // !
    });
  },
  systems: [
    t.system('look', [Asleep, Hand, t.write(t.Transform2), t.maybe(t.Sprite), t.without(t.Parent)], (tick, hand, at, sprite, entity) => {
      at.x = damage(hand.cards[0]!.effect) + (sprite?.frame ?? 0);
      if (tick.isAlive(hand.owner)) tick.add(hand.owner, t.childOf(entity));
      tick.despawn(hand.owner); // !
      hand.cards.pop(); // !
      tick.write(entity, Hand).cards.push(t.copy(hand.cards[0]!));
      t.copy(tick.get(Table)).board.fill(1);
      sprite.frame; // !
      tick.despawn(3); // !
    }),
  ],
});
`;
const TEST = `
import { Transform2, whyRefused } from 'tickwright';
import { simulate } from 'tickwright/testing';
import project from '#project';
import { Buy, Hand, Play } from './index.ts';

const game = await simulate(project, { setup: { level: 2 } });
const outcome = game.hold('move', { x: 1, y: 0 }).press('fire').send(Play, { index: game.one(Hand, Transform2).x });
if (!outcome.ok && outcome.reason === 'no-card') game.step();
if (!outcome.ok && outcome.reason === 'no-cart') game.step(); // !
const refusal = whyRefused(game.world, Buy, { price: 5 });
if (refusal?.reason === 'too-dear') game.step(refusal.details.short);
if (refusal?.reason === 'no-hand') game.step(refusal.details.short); // !
const bought = game.send(Buy, { price: 5 });
if (!bought.ok && bought.reason === 'too-dear') game.step();
if (!bought.ok && bought.reason === 'too-deer') game.step(); // !
game.hold('mvoe', { x: 1, y: 0 }); // !
game.press('move'); // !
game.send(Play, { indx: 1 }); // !
game.one(Hand).x; // !
await simulate(project, { setup: { levle: 2 } }); // !
`;

it('needs no casts or type arguments, and refuses misspellings and undeclared writes', async () => {
  const sources = { 'rules/index.ts': RULES, 'rules/use.ts': TEST };
  const paths = {
    tickwright: [join(REPOSITORY, 'dist/index.d.ts')],
    'tickwright/testing': [join(REPOSITORY, 'dist/tools/testing/index.d.ts')],
    'tickwright/view': [join(REPOSITORY, 'dist/view.d.ts')],
    '#content': ['./.tickwright/content.ts'],
    '#project': ['./.tickwright/project.ts'],
  };
  const cwd = scratchProject({
    ...sources,
    'content/hero.png': await plain(2, 2).png().toBuffer(),
    'content/water.material.wesl': `import tickwright::{Image, Vertex};
      struct Params { height: f32, @color tint: vec3f, foam: Image }
      fn vertex(given: Vertex) -> Vertex { return given; }`,
    'tsconfig.json': {
      extends: join(REPOSITORY, 'tsconfig.base.json'),
      compilerOptions: { paths },
      include: ['rules'],
    },
  });
  await cli(cwd, 'cook');
  const { stdout } = await execute(process.execPath, [join(REPOSITORY, 'node_modules/typescript/bin/tsc')], {
    cwd,
  });
  const marked = Object.entries(sources).flatMap(([file, text]) =>
    text.split('\n').flatMap((line, index) => (line.endsWith('// !') ? `${file}:${index + 1}` : [])),
  );
  const refused = new Set(
    Array.from(stdout.matchAll(/^(.+?)\((\d+),/gm), ([, file, line]) => `${file}:${line}`),
  );
  expect([...refused], stdout).toEqual(marked);
});
