// Searches for a way through each level of samples/platformer, and writes it as a replay for the tests.
// Run it with node after `npm run build`, with the names of some levels or with none for all.
import { join } from 'node:path';
import { simulate } from 'tickwright/testing';
import { loadProject } from 'tickwright/vite';
import { saveFile } from '../pixels/picture.js';
import { ROOT } from '../shell.js';
import { PLANS } from './plans.js';

const SAMPLE = join(ROOT, 'samples/platformer');
const MOST_PLACES = 4000;
const LONGEST_FLIGHT = 240;
/** In pixels: how much further from the bell a place seems for each time that it has been tried. */
const BOREDOM = 6;

/** Each lasts `ticks` or until the fox has landed. It goes its `way` for `steered` ticks, and holds jump for `held`. */
const MOVES = [
  { way: 1, ticks: 8 },
  { way: 1, ticks: 8, steered: 8 },
  { way: -1, ticks: 8 },
  { way: 0, ticks: 24 },
  { way: 0, held: 24 },
  { way: -1, held: 24 },
  { way: 1, held: 7 },
  { way: 1, held: 99 },
  { way: 1, held: 99, steered: 30 },
  { way: 1, held: 99, steered: 18 },
  { way: 1, held: 99, steered: 70 },
];

const project = await loadProject(SAMPLE);
const [Run, Fox, Transform2, Character2, Button, Gate] = 'Run Fox Transform2 Character2 Button Gate'
  .split(' ')
  .map((name) => project.rules.findKind(name));

/** Says whether the fox came through it unhurt. */
function perform(game, { way, ticks = 2, steered = Infinity, held = 0 }) {
  const fox = game.world.one([Fox]);
  for (let tick = 0; tick < LONGEST_FLIGHT; tick++) {
    // Jump is up in the first tick, so that it can be pressed again.
    game.hold('move', tick < steered ? way : 0)[tick > 0 && tick <= held ? 'hold' : 'release']('jump');
    game.step();
    const { falls, phase } = game.world.get(Run);
    if (falls > 0) return false;
    if (phase === 'finished' || (tick >= ticks && game.world.get(fox, Character2).grounded)) return true;
  }
  return false;
}

/** The levels lead to the right, but by way of the button of any gate that is shut. */
function describe({ world }) {
  const { x, y } = world.get(world.one([Fox]), Transform2);
  let progress = x;
  for (const button of world.all([Button])) {
    const gate = world.get(button, Button).opens;
    const buttonX = world.get(button, Transform2).x;
    if (world.get(gate, Gate).left <= 0 && x < world.get(gate, Transform2).x)
      progress = Math.min(x, 2 * buttonX - x);
  }
  return { progress, cell: [progress / 12, y / 12].map(Math.round).join() };
}

function search(game) {
  const tries = new Map();
  const promise = ({ progress, cell }) => progress - BOREDOM * (tries.get(cell) ?? 0) ** 1.5;
  const open = [{ ...describe(game), moves: [], snapshot: game.snapshot() }];
  let furthest = 0;
  for (let places = 0; places < MOST_PLACES && open.length > 0; places++) {
    const from = open.sort((a, b) => promise(a) - promise(b)).pop();
    tries.set(from.cell, (tries.get(from.cell) ?? 0) + 1);
    furthest = Math.max(furthest, from.progress);
    for (const move of MOVES) {
      game.restore(from.snapshot);
      if (!perform(game, move)) continue;
      const moves = [...from.moves, move];
      if (game.world.get(Run).phase === 'finished') return moves;
      open.push({ ...describe(game), moves, snapshot: game.snapshot() });
    }
  }
  throw new Error(`The fox got no further than x = ${Math.round(furthest)}.`);
}

const wanted = process.argv.slice(2);
for (const [level, name] of Object.keys(PLANS).entries()) {
  if (wanted.length > 0 && !wanted.includes(name)) continue;
  const moves = search(await simulate(project, { setup: { level } }));
  const game = await simulate(project, { setup: { level } });
  game.record({ hashEvery: 100_000 });
  for (const move of moves) perform(game, move);
  // With no game's fingerprint it plays unverified, so it holds for as long as its input still wins.
  const replay = { ...game.recording(), fingerprint: 'any' };
  saveFile(join(SAMPLE, `tests/runs/${name}.replay`), `${JSON.stringify(replay)}\n`);
  console.log(`${name}: ${game.tick} ticks`);
}
