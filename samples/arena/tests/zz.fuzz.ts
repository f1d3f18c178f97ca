import { simulateOnline } from 'tickwright/testing';
import { test } from 'vitest';
import project from '#project';
import { Random } from '../../../src/core/math/index.ts';
import { payloadStartOf } from '../../../src/net/transport/packet.ts';
import { damaged } from '../../../tests/net/bad-traffic/damage.ts';
test('fuzz', async () => {
  const match = await simulateOnline(project, { clients: 0, setup: { crowd: 3 }, latency: 40, graceMs: 0 });
  const { room } = match.server; const attach = room.attach.bind(room); const random = new Random(1); let chance = 0;
  room.attach = (seat, link) => { const send = link.send.bind(link); link.send = (b) => send(random.chance(chance) ? damaged(random, b, payloadStartOf(b)) : b); return attach(seat, link); };
  const seen = new Map(); const end = Date.now() + 45000; let rounds = 0;
  for (; Date.now() < end; rounds++) {
    chance = 0; const v = match.join().hold('move', { x: 1, y: 0.3 }).hold('launch'); chance = 0.6; let at='play';
    try { match.step(50); chance = 0; at='mend'; v.reconnect(); match.step(10); } catch (e) { const k = at+e.message.replace(/\d+/g,'N').slice(0,200); if (!seen.has(k)) console.log(at,rounds, e.message.slice(0,250), (e.cause ?? e).stack?.split('\n').slice(1,9).join('\n')); seen.set(k, (seen.get(k) ?? 0) + 1); }
    room.kick({ token: [...Array(9999).keys()].map(n=>`token-${n}`).find(t=>room.holds(t)) }); match.clients.length = 0; match.step(2);
  }
  console.log(rounds, seen);
});
