// A message in the reliable stream begins with a bit. After a 0 comes a packet whose one record fitted no datagram. After
// a 1 comes a large value: its holder's id, its component and cell, whether it follows another, and a patch.

import { BitWriter } from '../wire/index.ts';
import type { Facet } from './facet.ts';
import type { Cell } from './parts.ts';
import { writePatch } from './patches.ts';
import type { Scheme } from './scheme.ts';

/** Sends one client what is too large for a packet. It keeps to a rate by skipping versions, never by queueing them. */
export class Parcels {
  /** The bytes that may be sent now. A large message leaves it in debt. */
  credit = 0;
  readonly #scheme: Scheme;
  readonly #send: (bytes: Uint8Array) => void;
  /** Those whose large values the client may lack, in the order that they changed. */
  readonly #due = new Set<Facet>();
  readonly #sent = new Map<Facet, Map<Cell, unknown>>();

  constructor(scheme: Scheme, send: (bytes: Uint8Array) => void) {
    this.#scheme = scheme;
    this.#send = send;
  }

  /** The client must be known to have the entity. */
  offer(facet: Facet): void {
    this.#due.add(facet);
  }

  forget(facet: Facet): void {
    this.#due.delete(facet);
    this.#sent.delete(facet);
  }

  sendDue(): void {
    for (const facet of this.#due) {
      if (this.credit <= 0) return;
      this.#due.delete(facet);
      const sent = this.#sent.get(facet);
      for (const [cell, value] of facet.large!)
        if (value !== sent?.get(cell)) this.#sendValue(facet, cell, value, sent?.get(cell));
      this.#sent.set(facet, new Map(facet.large));
    }
  }

  sendPacket(write: (writer: BitWriter) => void): void {
    const writer = new BitWriter();
    writer.bool(false);
    write(writer);
    this.#post(writer);
  }

  #sendValue({ id, forOwner, shape }: Facet, cell: Cell, value: unknown, old: unknown): void {
    const scheme = this.#scheme;
    const writer = new BitWriter();
    writer.bool(true);
    writer.float64(id);
    writer.bool(cell.kind !== undefined);
    if (cell.kind) scheme.writeKind(writer, cell.kind);
    writer.bool(forOwner);
    writer.uint((cell.kind ? scheme.partOf(cell.kind, forOwner) : shape).cells.indexOf(cell));
    writer.bool(old !== undefined);
    if (writePatch(writer, cell, value, old, scheme.verbatim)) this.#post(writer);
  }

  #post(writer: BitWriter): void {
    this.credit -= writer.byteLength;
    this.#send(writer.finish());
  }
}
