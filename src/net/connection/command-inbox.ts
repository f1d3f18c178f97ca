import { TickwrightError } from '../../core/errors/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import {
  prepareCommand,
  type BuiltInReason,
  type Command,
  type Outcome,
  type SentCommand,
} from '../../sim/input/index.ts';
import { codecOf, malformed, type BitReader, type References } from '../wire/index.ts';

/** In bytes, of one command as it travels. */
export const MAX_COMMAND_BYTES = 16 << 10;
/** A client may send this many seconds' worth of commands at once. */
const BURST_SECONDS = 2;
const MOST_EXCESS = 1000;
/** A command counts once more for each of these many bytes. */
const BYTES_PER_COUNT = 1024;

export interface CommandPolicy {
  /** In the order of the rules, by which they are numbered. */
  readonly commands: readonly Command[];
  /** Those that only the server may send. */
  readonly forbidden: readonly Command[];
  readonly perSecond: number;
  readonly tickRate: number;
}

export interface WaitingCommand {
  readonly sent: SentCommand;
  readonly reply?: (outcome: Outcome) => void;
}

export function refused(name: string, reason: BuiltInReason, why: string): Outcome<never> {
  return { ok: false, reason, message: `"${name}" was refused: ${why}.` };
}

/** One client's commands, checked and counted. Each waits for the tick that it was sent before, as it would offline. */
export class CommandInbox {
  readonly #policy: CommandPolicy;
  readonly #player: number | null;
  readonly #references: References;
  readonly #answer: (id: number, outcome: Outcome) => void;
  readonly #waiting: (WaitingCommand & { readonly tick: number })[] = [];
  #allowance: number;
  /** Commands over the rate, less those forgiven since. */
  #excess = 0;
  #count = 0;

  /** `answer` takes the command's number: a client's are numbered from 0. */
  constructor(
    policy: CommandPolicy,
    player: number | null,
    references: References,
    answer: (id: number, outcome: Outcome) => void,
  ) {
    this.#policy = policy;
    this.#player = player;
    this.#references = references;
    this.#answer = answer;
    this.#allowance = policy.perSecond * BURST_SECONDS;
  }

  /** Whether so many have been over the rate that answering them is itself a burden. */
  get flooded(): boolean {
    return this.#excess > MOST_EXCESS;
  }

  receive(reader: BitReader, nextTick: number): void {
    const { commands, tickRate } = this.#policy;
    const id = this.#count++;
    const command = commands[reader.below(commands.length)]!;
    const tick = Math.min(reader.uint(12), nextTick + tickRate);
    const reply = (outcome: Outcome): void => this.#answer(id, outcome);
    const checked = this.#check(command, reader);
    if ('ok' in checked) reply(checked);
    else this.#waiting.push({ tick, sent: checked, reply });
  }

  /** Call it once for each tick. It adds those that are due to `due`. */
  take(tick: number, due: WaitingCommand[]): void {
    const { perSecond, tickRate } = this.#policy;
    this.#allowance = Math.min(this.#allowance + perSecond / tickRate, perSecond * BURST_SECONDS);
    this.#excess = Math.max(this.#excess - perSecond / tickRate, 0);
    while (this.#waiting.length > 0 && this.#waiting[0]!.tick <= tick) due.push(this.#waiting.shift()!);
  }

  #check(command: Command, reader: BitReader): SentCommand | Outcome {
    const { name, schema } = command;
    const { forbidden, perSecond } = this.#policy;
    if (this.#allowance < 1) {
      this.#excess++;
      return refused(name, 'rate-limited', `a player may send ${perSecond} commands a second`);
    }
    this.#allowance -= 1 + Math.floor(reader.remaining / 8 / BYTES_PER_COUNT);
    if (this.#player === null) return refused(name, 'player-absent', 'a spectator has no seat');
    if (forbidden.some((other) => other.name === name))
      return refused(name, 'not-allowed', 'only the server sends it');
    const references = this.#references;
    let unknown = false;
    const entityOf = (id: number): Entity | null | undefined => {
      const entity = references.entityOf(id);
      unknown ||= entity === null || entity === undefined;
      return entity;
    };
    const args = codecOf(schema).read(reader, { idOf: () => undefined, entityOf, assets: references.assets });
    if (unknown)
      return refused(
        name,
        'entity-stale',
        "it names an entity that has gone, or is out of the player's sight",
      );
    try {
      return prepareCommand(command, args as never, this.#player);
    } catch (error) {
      // An honest client checks before it sends.
      if (error instanceof TickwrightError) malformed(error.problem);
      throw error;
    }
  }
}
