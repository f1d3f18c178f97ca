import { BitWriter, type BitReader } from '../wire/index.ts';
import { fromParts, inParts } from './input-packet.ts';

/** The first byte of a reliable message from a client. */
export const TO_SERVER = { command: 0, audit: 1 } as const;
/** The first byte of a reliable message from the server. */
export const TO_CLIENT = { outcome: 0, audit: 1, events: 2, state: 3 } as const;

/** Why a room or a client ended a link on purpose. Any other end may be worth a reconnection. */
export const FAREWELL = {
  left: 'left',
  kicked: 'kicked',
  /** The seat's token was used on another link. */
  replaced: 'replaced',
  roomClosed: 'room-closed',
  roomFailed: 'room-failed',
  serverClosed: 'server-closed',
} as const;

/** What every packet from the server starts with. */
export interface Heading {
  readonly tick: number;
  /** How many of the client's input frames it has. */
  readonly received: number;
  /** The lead that it advises, in ticks, once it has had input to judge by. */
  readonly lead: number | undefined;
  /** Set if replicated state follows: how many messages of events have been sent up to this tick, in its low 8 bits. */
  readonly posted: number | undefined;
}

export function writeHeading(writer: BitWriter, { tick, received, lead, posted }: Heading): void {
  writer.uint(tick, 12);
  writer.uint(received, 12);
  writer.bool(lead !== undefined);
  if (lead !== undefined) writer.uint(inParts(lead), 7);
  writer.bool(posted !== undefined);
  if (posted !== undefined) writer.bits(posted, 8);
}

export function readHeading(reader: BitReader): Heading {
  const tick = reader.uint(12);
  const received = reader.uint(12);
  const lead = reader.bool() ? fromParts(reader.uint(7)) : undefined;
  return { tick, received, lead, posted: reader.bool() ? reader.bits(8) : undefined };
}

export function messageOf(type: number, write?: (writer: BitWriter) => void): Uint8Array {
  const writer = new BitWriter();
  writer.bits(type, 8);
  write?.(writer);
  return writer.finish();
}

export function writeList<Item>(
  writer: BitWriter,
  items: readonly Item[],
  write: (item: Item) => void,
): void {
  for (const item of items) {
    writer.bool(true);
    write(item);
  }
  writer.bool(false);
}

export function readList<Item>(reader: BitReader, read: () => Item): Item[] {
  const items: Item[] = [];
  while (reader.bool()) items.push(read());
  return items;
}
