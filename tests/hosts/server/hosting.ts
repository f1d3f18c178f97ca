import { request } from 'node:http';
import { onTestFinished } from 'vitest';
import { createLog } from '../../../src/core/log/index.ts';
import { jsonSink, startServer } from '../../../src/hosts/server/index.ts';
import {
  actions,
  axis,
  command,
  component,
  integer,
  number,
  online,
  Owner,
  predict,
  rules,
  string,
  system,
  write,
} from '../../../src/index.ts';
import { Client, joinServer } from '../../../src/net/connection/index.ts';
import { dial } from '../../../src/net/transport/node/index.ts';
import { projectOf } from '../../../src/tools/testing/simulate.ts';

export const Pawn = component('Pawn', { x: number(), name: string() });
const Controls = actions({ move: axis({}) });
export const Introduce = command(
  'introduce',
  { name: string('', { maxLength: 12 }) },
  (tick, { name }, player) => {
    tick.each([write(Pawn), Owner], (pawn, owner) => {
      if (owner.player === player) pawn.name = name;
    });
  },
);
export const Explode = command('explode', {}, () => {
  throw new Error('Boom');
});

export const project = projectOf(
  rules({
    actions: Controls,
    setup: { start: integer(0, { min: -1, max: 100 }) },
    start(tick, { start }) {
      if (start < 0) throw new Error('Stillborn');
      tick.spawn(Pawn({ x: start, name: 'post' }));
    },
    join: (tick, player) => void tick.spawn(Pawn, Owner({ player })),
    commands: [Introduce, Explode],
    systems: [
      predict([
        system('walk', [write(Pawn), Owner], (tick, pawn) => void (pawn.x += tick.input(Controls).move)),
      ]),
    ],
    online: online({ seats: 2, replicate: [Pawn] }),
  }),
);

/** A server on loopback until the test ends, with its log's lines. */
export async function host(options = {}) {
  const lines = [];
  const log = createLog({ level: 'debug', sink: jsonSink((line) => lines.push(line)) });
  const server = await startServer(project, { port: 0, datagrams: false, log, ...options });
  onTestFinished(() => server.close());
  return { ...server, lines };
}

/** Gets a seat and a link, and plays nothing. */
export async function seat(url, options = {}, game = project) {
  const joined = await joinServer(url, game, {
    dial: (address) => dial(address, { datagrams: false }),
    ...options,
  });
  onTestFinished(() => joined.link.close());
  return joined;
}

/** Joins, and walks right in real time until the test ends. */
export async function play(url, options = {}, game = project) {
  const joined = await seat(url, options, game);
  const client = new Client(game, joined.welcome, joined.link, performance.now());
  const timer = setInterval(() => {
    for (let due = client.ticksDue(performance.now()); due > 0; due--) client.step([1]);
  }, 15);
  onTestFinished(() => clearInterval(timer));
  return { ...joined, client };
}

export function pawnsOf({ simulation }, kind = Pawn) {
  const pawns = [];
  simulation.world.each([kind], ({ x, name }) => void pawns.push({ x, name }));
  return pawns;
}

/** Why a promise rejects with a `JoinError`. */
export const reasonOf = (promise) =>
  promise.then(
    () => 'admitted',
    (error) => error.reason ?? error,
  );

/** A `fetch` that adds headers, as a browser or a proxy would. */
export const withHeaders = (headers) => (url, init) => fetch(url, { ...init, headers });

/** One request, with any path and headers, which `fetch` would tidy. */
export function ask(url, path, { body, ...options } = {}) {
  return new Promise((resolve, reject) => {
    const sent = request(url, { path, agent: false, ...options }, async (response) => {
      const bytes = Buffer.concat(await response.toArray());
      resolve({ status: response.statusCode, headers: response.headers, bytes, text: bytes.toString() });
    });
    sent.on('upgrade', (response, socket) => (socket.destroy(), resolve({ status: response.statusCode })));
    sent.on('error', reject).end(body);
  });
}

export const PATIENTLY = { timeout: 20_000, interval: 20 };
