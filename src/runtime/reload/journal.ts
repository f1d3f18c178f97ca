import { encodeWorld, rebuildParticipants, Snapshot, World } from '../../core/ecs/index.ts';
import { Recorder, type Provenance, type Replay } from '../../sim/replay/index.ts';
import type { Origin, Simulation, TickInput } from '../../sim/simulation/index.ts';

/** A hash reads the whole world, so the recording that is always on takes one only every five seconds or so. */
const HASH_EVERY = 300;
/** A checkpoint copies the whole world, and undoing a tick runs up to this many again. */
const CHECKPOINT_EVERY = 120;
/** Keeps a recorder from encoding its first state, which is slow in a large world and seldom wanted. */
const UNENCODED: Origin = { seed: '', setup: null, players: [] };

/** What development keeps of a simulation's past: enough to undo a tick that threw, and to make a replay. */
export class Journal {
  readonly #simulation: Simulation;
  readonly #checkpoint = new Snapshot();
  readonly #inputs: TickInput[] = [];
  #start: Snapshot | undefined;

  constructor(simulation: Simulation) {
    this.#simulation = simulation;
    this.checkpoint();
  }

  /** Starts a cheap recording, which must be read through `complete`. */
  record(provenance: Provenance, origin: Origin | undefined): Recorder {
    this.#start = origin ? undefined : this.#simulation.snapshot(this.#start);
    return new Recorder(this.#simulation, provenance, origin ?? UNENCODED, { hashEvery: HASH_EVERY });
  }

  complete(replay: Replay): Replay {
    if (replay.start !== UNENCODED) return replay;
    const world = new World();
    world.restore(this.#start!);
    rebuildParticipants(world);
    // This recording mustn't change the game, so after a rewind it can't promise what rebuilt bodies will do.
    const fingerprint = world.hash() === replay.hashes[0] ? replay.fingerprint : '';
    return { ...replay, fingerprint, start: { state: encodeWorld(world) } };
  }

  /** Call it after each tick that ran to its end. */
  note(input: TickInput): void {
    const actions = input.actions && Array.from(input.actions, (values) => values && [...values]);
    if (this.#inputs.push({ ...input, actions }) === CHECKPOINT_EVERY) this.checkpoint();
  }

  /** Call it whenever the state or the content has changed other than by a tick. */
  checkpoint(): void {
    this.#simulation.snapshot(this.#checkpoint);
    this.#inputs.length = 0;
  }

  /** Goes back to the end of the last whole tick, or to the checkpoint if its ticks no longer run. */
  undoFailure(): void {
    this.#simulation.restore(this.#checkpoint);
    try {
      for (const input of this.#inputs) this.#simulation.step(input);
    } catch {
      this.#simulation.restore(this.#checkpoint);
    }
    this.checkpoint();
  }
}
