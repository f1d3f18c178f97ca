import { describe, expect, test } from 'vitest';
import { Random } from '../../../src/core/math/index.ts';
import { Channel, ConditionedLink, MAX_PAYLOAD_BYTES, memoryLink } from '../../../src/net/transport/index.ts';
import { malformed } from '../../../src/net/wire/index.ts';
import { MemoryClock } from '../../../src/platform/clock/memory.ts';

const BAD_NETWORK = { delay: 100, jitter: 30, loss: 0.33, duplication: 0.1, reordering: 0.1 };
const ONE = Uint8Array.of(1);

function endOf(link, options) {
  const end = { payloads: [], messages: [], acked: [], lost: [], closes: [] };
  end.channel = new Channel(link, {
    onPayload: (_payload, id) => void end.payloads.push(id),
    onMessage: (message) => end.messages.push(Buffer.from(message).toString('base64')),
    onAcked: (id) => end.acked.push(id),
    onLost: (id) => end.lost.push(id),
    onClose: (reason) => end.closes.push(reason),
    ...options,
  });
  return end;
}

/** Two channels that take a turn every 10 ms. */
function connect(conditions, receiverOptions, senderOptions) {
  const network = memoryLink(conditions);
  const sender = endOf(network.client, senderOptions);
  const receiver = endOf(network.server, receiverOptions);
  let now = 0;
  function run(turns, act) {
    for (let turn = 0; turn < turns; turn++) {
      network.advance((now += 10));
      for (const { channel } of [sender, receiver]) channel.receive(now);
      act?.(now, turn);
      for (const { channel } of [sender, receiver]) channel.flush(now);
    }
  }
  const stream = (turns, each = 1) =>
    run(turns, () => {
      for (let count = 0; count < each; count++) sender.channel.send(ONE, now);
      receiver.channel.send(ONE, now);
    });
  return { network, sender, receiver, run, stream };
}

describe('the memory link', () => {
  function arrivalsUnder(conditions, count = 4000) {
    const network = memoryLink(conditions);
    const arrivals = [];
    let now = 0;
    network.server.onMessage = ([low, high]) => arrivals.push({ sent: low + high * 256, now });
    for (; now < count + 500; now++) {
      network.advance(now);
      if (now < count) network.client.send(Uint8Array.of(now, now >> 8));
    }
    return arrivals;
  }
  const overtakenIn = (arrivals) => arrivals.filter(({ sent }, at) => sent < arrivals[at - 1]?.sent).length;

  test('each condition does what it says, and the seed decides to which packets', () => {
    expect(arrivalsUnder({ loss: 0.25 }).length / 4000).toBeCloseTo(0.75, 1);
    expect(arrivalsUnder({ duplication: 0.5 }).length / 4000).toBeCloseTo(1.5, 1);
    expect(overtakenIn(arrivalsUnder({ reordering: 0.2 })) / 4000).toBeCloseTo(0.2, 1);
    const jittered = arrivalsUnder({ delay: 100, jitter: 20 });
    const delays = jittered.map(({ sent, now }) => now - sent);
    expect(overtakenIn(jittered)).toBe(0);
    expect(Math.max(...delays)).toBe(120);
    expect(Math.min(...delays)).toBeLessThan(110);
    const seeded = (seed) => arrivalsUnder({ ...BAD_NETWORK, seed }, 100);
    expect(seeded(1)).toEqual(seeded(1));
    expect(seeded(1)).not.toEqual(seeded(2));
  });

  test.each([{ loss: 33 }, { delay: -1 }, { jitter: NaN }, { delay: '5' }])('%o is refused', (conditions) => {
    expect(() => memoryLink(conditions)).toThrow('[link-conditions-invalid]');
  });

  test('conditions on another link delay both directions and its end, and can change', () => {
    const clock = new MemoryClock();
    const network = memoryLink();
    const link = new ConditionedLink(network.client, clock, { delay: 40 });
    const heard = [];
    network.server.onMessage = (bytes) => network.server.send(bytes);
    link.onMessage = link.onClose = (what) => heard.push(`${what} at ${clock.now()}`);
    function pass(ms) {
      for (let count = 0; count < ms; count++) {
        network.advance(0);
        clock.advance(1);
      }
    }
    link.send(ONE);
    pass(100);
    link.set({ loss: 1 });
    link.send(ONE);
    network.server.close('full');
    pass(100);
    expect(heard).toEqual(['1 at 80', 'full at 140']);
  });
});

describe('unreliable payloads', () => {
  test.each([1, 2, 3])(
    'arrive at most once, and each has one fate, of which "acked" is never wrong (%i)',
    (seed) => {
      const { sender, receiver, run, stream } = connect({ ...BAD_NETWORK, seed });
      stream(400, 5);
      run(200);
      const arrived = new Set(receiver.payloads);
      expect(arrived.size).toBe(receiver.payloads.length);
      expect([...sender.acked, ...sender.lost].sort((a, b) => a - b)).toEqual(
        Array.from({ length: 2000 }, (_, index) => index + 1),
      );
      expect(sender.acked.filter((id) => !arrived.has(id))).toEqual([]);
      expect(sender.acked.length).toBeGreaterThan(0.95 * arrived.size);
    },
  );

  test('numbers go on past 16 bits, with more packets in a turn than 32 ack bits could cover', () => {
    const { sender, receiver, run, stream } = connect({ delay: 10 });
    stream(700, 100);
    run(20);
    expect(receiver.payloads.at(-1)).toBe(70_000);
    expect([sender.acked.length, sender.lost.length]).toEqual([70_000, 0]);
  });

  test('a replay is dropped, whether recent or old', () => {
    const { network, receiver, stream } = connect();
    const listener = network.server.onMessage;
    const taped = [];
    network.server.onMessage = (bytes) => listener(taped[taped.push(bytes) - 1]);
    stream(400);
    taped.forEach(listener);
    stream(1);
    expect(receiver.payloads).toHaveLength(400);
    expect(receiver.channel.stats.packetsDropped).toBe(399);
  });

  test("a payload that is refused or malformed isn't acknowledged", () => {
    const onPayload = (_payload, id) => (id === 3 ? malformed('odd') : id !== 2);
    const { sender, receiver, stream } = connect({}, { onPayload });
    stream(10);
    expect(sender.lost).toEqual([2, 3]);
    expect(receiver.channel.stats).toMatchObject({ malformed: 1, packetsDropped: 1 });
  });

  test('one that is too large is an error', () => {
    const { channel } = connect().sender;
    expect(() => channel.send(new Uint8Array(MAX_PAYLOAD_BYTES + 1), 0)).toThrow('[packet-too-large]');
  });

  test('the round trip and loss are measured, even when the link suddenly slows', () => {
    const { network, sender, run, stream } = connect({ delay: 20 });
    // The other end answers only every 100 ms, which is no part of the round trip.
    run(100, (now) => sender.channel.send(ONE, now));
    expect(sender.channel.stats).toMatchObject({ roundTrip: 40, jitter: 0, loss: 0 });
    network.set({ delay: 400, loss: 0.2 });
    stream(1000);
    expect(sender.channel.stats.roundTrip).toBeCloseTo(800, 0);
    expect(sender.channel.stats.loss).toBeCloseTo(0.2, 1);
  });

  test('a header costs 8 bytes on a short link', () => {
    const { sender, stream } = connect({ delay: 20 });
    stream(100);
    expect(sender.channel.stats.bytesSent).toBeLessThanOrEqual(100 * (8 + 1));
  });
});

describe('reliable messages', () => {
  test.each([1, 2, 3])('of any size arrive once and in order, beside full packets (%i)', (seed) => {
    const random = new Random(seed);
    const { sender, receiver, run } = connect({ ...BAD_NETWORK, seed });
    const sent = [];
    run(100, (now, turn) => {
      const length = turn === 50 ? 400_000 : random.pick([0, 1, 127, 128, 1159, 1160, 5000]);
      const message = Buffer.alloc(length, `${turn},`);
      sent.push(message.toString('base64'));
      sender.channel.sendMessage(message);
      message.fill(0);
      sender.channel.send(new Uint8Array(random.pick([1, 600, MAX_PAYLOAD_BYTES])), now);
    });
    run(1500);
    expect(receiver.messages.join() === sent.join()).toBe(true);
    expect(sender.channel.backlog).toBe(0);
  });

  test('small ones share a packet with a payload', () => {
    const { sender, receiver, run } = connect();
    run(1, (now) => {
      for (let count = 0; count < 100; count++) sender.channel.sendMessage(ONE);
      sender.channel.send(ONE, now);
    });
    run(1);
    expect([receiver.messages.length, sender.channel.stats.packetsSent]).toEqual([100, 1]);
  });

  test('one past the limit ends the channel at its first packet', () => {
    const { sender, receiver, run } = connect({}, { maxMessageBytes: 5000 });
    sender.channel.sendMessage(new Uint8Array(5000));
    sender.channel.sendMessage(new Uint8Array(5001));
    run(5);
    expect(receiver.messages).toHaveLength(1);
    expect([receiver.closes, sender.closes]).toEqual([['protocol-violation'], ['protocol-violation']]);
  });

  test("a peer that doesn't take them is cut off", () => {
    const { sender, run } = connect({ loss: 1 }, {}, { maxBacklogBytes: 10_000 });
    run(20, () => sender.channel.sendMessage(new Uint8Array(1000)));
    expect(sender.closes).toEqual(['backlog']);
    expect(sender.channel.backlog).toBeLessThan(10_100);
  });
});

describe('the end of a channel', () => {
  test('an idle one stays open, and a silent one times out', () => {
    const { network, sender, run } = connect({}, {}, { timeoutMs: 2000 });
    run(500);
    network.set({ loss: 1 });
    run(180);
    expect(sender.closes).toEqual([]);
    run(40);
    expect(sender.closes).toEqual(['timeout']);
  });

  test("this end's own stall isn't the other's silence", () => {
    const { sender, run } = connect();
    run(5);
    sender.channel.receive(60_000);
    expect(sender.closes).toEqual([]);
  });

  test('the other end hears what was sent first, and then the reason', () => {
    const { sender, receiver, run } = connect({ delay: 30 });
    run(1, (now) => {
      sender.channel.send(ONE, now);
      sender.channel.close('kicked');
    });
    run(10);
    expect([receiver.payloads, receiver.closes, sender.closes]).toEqual([[1], ['kicked'], []]);
  });

  test('only the newest packets wait for a channel that is not being read', () => {
    const { network, sender, receiver } = connect({}, { maxWaitingPackets: 3 });
    for (let count = 0; count < 100; count++) sender.channel.send(ONE, 0);
    network.advance(0);
    receiver.channel.receive(0);
    expect(receiver.payloads).toEqual([98, 99, 100]);
  });
});
