import type { ActionValues } from '../../sim/input/index.ts';
import type { BitReader, BitWriter } from '../wire/index.ts';
import type { InputFormat } from './input-format.ts';

/** Fractions of a tick travel in this many parts. */
const PARTS = 16;
/** In ticks. No lead or view delay is longer. */
const LONGEST_DELAY = 4096;
/** In one packet, which bounds the work that it can ask of the server. */
const MOST_FRAMES = 128;

/** One tick of one player's input. */
export interface InputFrame {
  /** The server's tick that should run it. It follows the last frame's, except after a resync. */
  readonly tick: number;
  readonly values: ActionValues;
  /** How many ticks before `tick` the others were shown. */
  readonly behind: number;
}

/** What a client tells the server in every packet. */
export interface InputPacket {
  /** It is running no ticks, so no input is to be waited for. */
  readonly away: boolean;
  /** How many ticks its clock is ahead of the server's as it hears it. */
  readonly lead: number;
  /** The number of the first frame. Frames are numbered from 0, with no gaps. */
  readonly first: number;
  readonly frames: readonly InputFrame[];
}

/** Writes as many frames as there is room for, from the oldest, and returns their count. */
export function writeInputs(writer: BitWriter, format: InputFormat, packet: InputPacket): number {
  writer.bool(packet.away);
  writer.uint(inParts(packet.lead), 7);
  writer.uint(packet.first, 12);
  let count = 0;
  let previous: InputFrame = { tick: -2, values: format.idle, behind: 0 };
  for (const frame of packet.frames) {
    const start = writer.length;
    writer.bool(true);
    writer.bool(frame.tick === previous.tick + 1);
    if (frame.tick !== previous.tick + 1) writer.uint(frame.tick, 12);
    writer.int(inParts(frame.behind) - inParts(previous.behind));
    format.write(writer, frame.values, previous.values);
    if (writer.room < 1 || count === MOST_FRAMES) {
      writer.rewind(start);
      break;
    }
    previous = frame;
    count++;
  }
  writer.bool(false);
  return count;
}

export function readInputs(reader: BitReader, format: InputFormat): InputPacket {
  const away = reader.bool();
  const lead = fromParts(reader.uint(7));
  const first = reader.uint(12);
  const frames: InputFrame[] = [];
  let previous: InputFrame = { tick: -2, values: format.idle, behind: 0 };
  while (frames.length < MOST_FRAMES && reader.bool()) {
    const tick = reader.bool() ? previous.tick + 1 : reader.uint(12);
    const behind = fromParts(previous.behind * PARTS + reader.int());
    frames.push((previous = { tick, behind, values: format.read(reader, previous.values) }));
  }
  return { away, lead, first, frames };
}

export function inParts(ticks: number): number {
  return Math.round(bounded(ticks) * PARTS);
}

export function fromParts(parts: number): number {
  return bounded(parts / PARTS);
}

function bounded(ticks: number): number {
  return Math.min(Math.max(ticks, 0), LONGEST_DELAY);
}
