import { describeEntity } from '../../core/ecs/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import type { BitReader, BitWriter } from '../wire/index.ts';
import { readList, writeList } from './messages.ts';

/** The server gives at most four a second. */
const MOST_ROUNDS = 16;

/** The id of each thing that a client should have, with a hash of its values as they travel. */
export type Digest = readonly (readonly [id: number, hash: string])[];

export interface AuditResult {
  readonly converged: boolean;
  /** A sentence for each thing that never agreed. Entities go by the server's handles. */
  readonly differences: readonly string[];
}

export function writeDigest(writer: BitWriter, digest: Digest): void {
  writeList(writer, digest, ([id, hash]) => {
    writer.number(id);
    writer.string(hash);
  });
}

export function readDigest(reader: BitReader): Digest {
  return readList(reader, () => [reader.number(), reader.string()] as const);
}

/**
 * Finds whether a client has what the server has, while the match goes on. No one moment can show that, since packets
 * are always under way or lost. So it asks for the server's digest again and again, and a thing agrees once the
 * client has had it in a state that the server reported.
 */
export class Audit {
  /** The client's hashes since it began, by id. */
  readonly #had = new Map<number, Set<string>>();
  /** The server's hashes, for each thing that has been in all its digests and has yet to agree. */
  #open: Map<number, string[]> | undefined;
  /** What has been in all the client's digests, and none of the server's. */
  readonly #extra: Set<number>;
  #rounds = 0;

  constructor(own: Digest) {
    this.#extra = new Set(own.map(([id]) => id));
    this.note(own);
  }

  /** Takes the client's digest, whenever it may have changed. */
  note(own: Digest): void {
    const present = new Map(own);
    for (const id of this.#extra) if (!present.has(id)) this.#extra.delete(id);
    for (const [id, hash] of own) this.#had.set(id, (this.#had.get(id) ?? new Set<string>()).add(hash));
  }

  /** Takes the server's digest. Gives undefined if another is needed. */
  compare(theirs: Digest): AuditResult | undefined {
    const hashes = new Map(theirs);
    const open = (this.#open ??= new Map(theirs.map(([id]) => [id, []])));
    for (const id of hashes.keys()) this.#extra.delete(id);
    for (const [id, reported] of open) {
      if (hashes.has(id)) reported.push(hashes.get(id)!);
      if (!hashes.has(id) || reported.some((hash) => this.#had.get(id)?.has(hash))) open.delete(id);
    }
    const differences = [
      ...Array.from(open.keys(), (id) => `${nameOf(id)} ${this.#had.has(id) ? 'differs' : 'is missing'}.`),
      ...Array.from(this.#extra, (id) => `${nameOf(id)} should not be there.`),
    ];
    const converged = differences.length === 0;
    return converged || ++this.#rounds === MOST_ROUNDS ? { converged, differences } : undefined;
  }
}

function nameOf(id: number): string {
  return id > 0 ? `Entity ${describeEntity(id as Entity)}` : 'A resource';
}
