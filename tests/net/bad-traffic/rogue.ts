import { Random } from '../../../src/core/math/index.ts';
import { InputFormat } from '../../../src/net/connection/input-format.ts';
import { writeInputs } from '../../../src/net/connection/input-packet.ts';
import { messageOf, readHeading, TO_SERVER } from '../../../src/net/connection/messages.ts';
import { Channel, MAX_PAYLOAD_BYTES } from '../../../src/net/transport/index.ts';
import { BitReader, BitWriter, codecOf } from '../../../src/net/wire/index.ts';
import { damaged, noise } from './damage.ts';
import { Controls, Spend } from './market.ts';

const FORMAT = new InputFormat(Controls);
const WILD = [0, 1, -1, 2, 1e6, -3e38, 1e300, 5e-324];

/** A client of the market that breaks every rule. It numbers most packets properly, so that they get past the channel. */
export class Rogue {
  #random;
  #targets;
  #tick = 0;
  #received = 0;
  #last = new Uint8Array(8);

  /** `targets` gives the ids of the entities that its commands name. */
  constructor(seed, targets) {
    this.#targets = targets;
    this.#random = new Random(seed);
  }

  /** `raw` puts any bytes on the link, whatever their length. */
  connect(link, raw) {
    const send = link.send.bind(link);
    link.send = (bytes) => send((this.#last = bytes.slice()));
    this.raw = raw;
    this.#received = 0;
    this.channel = new Channel(link, {
      onPayload: (payload) => {
        ({ tick: this.#tick, received: this.#received } = readHeading(new BitReader(payload)));
      },
    });
  }

  /** Sends one bad packet. */
  misbehave(nowMs) {
    const random = this.#random;
    const { channel } = this;
    const sort = random.integer(0, 99);
    if (sort < 10) this.raw(noise(random, random.integer(0, 80)));
    else if (sort < 15) this.raw(this.#last);
    else if (sort < 20) this.raw(damaged(random, this.#renumbered(), 2));
    else if (sort < 22) this.raw(Buffer.concat([this.#last], 1201));
    else if (sort < 30) channel.send(noise(random, random.pick([1, 9, 40, MAX_PAYLOAD_BYTES])), nowMs);
    else if (sort < 60) channel.send(damaged(random, this.#inputs()), nowMs);
    else {
      if (sort < 70) channel.sendMessage(this.#command());
      else if (sort < 75) channel.sendMessage(damaged(random, this.#command()));
      channel.send(this.#inputs(), nowMs);
    }
  }

  #renumbered() {
    const copy = this.#last.slice();
    new DataView(copy.buffer).setUint16(0, this.channel.nextPacketId, true);
    return copy;
  }

  /** Well formed, but far more frames than there are ticks, for any tick, and out of range. */
  #inputs() {
    const random = this.#random;
    const wild = () => (random.chance(0.01) ? random.pick([NaN, Infinity]) : random.pick(WILD));
    const start = Math.max(0, this.#tick + random.pick([1, 1, 2, 3, -50, 100, 1e6]));
    const frames = Array.from({ length: random.integer(1, 4) }, (_, index) => ({
      tick: start + index,
      behind: random.pick([0, 3, 4096]),
      values: FORMAT.fields.flatMap(({ sort, width }) => {
        if (sort === 'text') return random.pick(['', '', 'hi', '\0\u001b[2J\ud800']);
        return sort === 'button' ? random.integer(0, 7) : Array.from({ length: width }, wild);
      }),
    }));
    const writer = new BitWriter(MAX_PAYLOAD_BYTES - 64);
    const packet = {
      away: random.chance(0.05),
      lead: random.pick([0, 2, 4096]),
      first: this.#received,
      frames,
    };
    writeInputs(writer, FORMAT, packet);
    if (random.chance(0.5)) this.#received += frames.length;
    return writer.finish();
  }

  /** For any entity, with arguments that may be out of range, or one that only the server may send. */
  #command() {
    const random = this.#random;
    return messageOf(TO_SERVER.command, (writer) => {
      writer.uint(random.pick([0, 0, 0, 1, 2]));
      writer.uint(this.#tick + random.pick([0, 1e6]), 12);
      const args = {
        trader: 1,
        coins: random.pick([1, 5, 1, 5, -1e9, 6]),
        ware: random.pick(['tea', '__proto__', 'toString']),
        sign: random.pick([null, ['buy'], Array(5).fill('sell')]),
      };
      codecOf(Spend.schema).write(writer, args, { idOf: () => random.pick([...this.#targets(), 7]) });
    });
  }
}
