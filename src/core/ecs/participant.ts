import { Schema, type Hasher, type Intake, type Json } from '../schema/index.ts';
import { resource, type Resource } from './component.ts';
import type { World } from './world.ts';

/**
 * State that a library keeps outside the columns. The world holds it by reference, and its owner changes it in place.
 * A diff compares its enumerable fields, so those are a summary, the one that `hash` covers, and the rest is private.
 */
export interface Participant {
  /** Its state as it is now, which never changes. A restore puts that in its place, for the owner to take up. */
  freeze(): Participant;
  hash(hasher: Hasher): void;
  /** Of a frozen one: the memory that it holds, which others may share. */
  readonly buffers?: readonly ArrayBufferView[] | undefined;
  /** What a file keeps, which must not be the library's own bytes. The rest is rebuilt from components. */
  encode(): Json;
}

type Decode = (encoded: unknown, intake: Intake) => Participant;

class ParticipantSchema extends Schema<Participant | null> {
  readonly kind = 'participant';
  readonly initial = null;
  readonly #decode: Decode;

  constructor(decode: Decode) {
    super();
    this.#decode = decode;
  }

  accept(input: unknown, intake: Intake): Participant | null {
    const isOwn = input === null || typeof (input as Participant | undefined)?.freeze === 'function';
    return isOwn ? (input as Participant | null) : this.#decode(input, intake);
  }

  hash(value: Participant | null, hasher: Hasher): void {
    value?.hash(hasher);
  }

  encode(value: Participant | null): Json {
    return value && value.encode();
  }
}

export interface ParticipantKind extends Resource<{ state: Schema<Participant | null> }> {
  rebuild?(world: World): void;
}

/** Declares the resource through which snapshots, forks, hashes, diffs and files reach a participant. */
export function participant(name: string, decode: Decode): ParticipantKind {
  const kind: ParticipantKind = resource(name, { state: new ParticipantSchema(decode) });
  // Reached through the kind, so that a game with no participant ships none of this.
  const rebuild = (world: World): void => {
    world.write(kind).state = ((world.get(kind).state as Participant | null)?.encode() ?? null) as never;
  };
  return Object.assign(kind, { rebuild });
}

/** Leaves of each participant only what a file would keep, so that the world goes on as one loaded from it does. */
export function rebuildParticipants(world: World): void {
  for (const { kind } of world.storage.stores) (kind as ParticipantKind).rebuild?.(world);
}

/** Gives a world the exact state of another's participants, which its encoded form leaves out. */
export function copyParticipants(from: World, to: World): void {
  for (const kind of from.storage.stores.map((store) => store.kind as ParticipantKind))
    if (kind.rebuild) to.write(kind).state = (from.get(kind).state as Participant | null)?.freeze() ?? null;
}
