import { fail } from '../../core/errors/index.ts';
import { Intake, type Bag, type Entity } from '../../core/schema/index.ts';
import type { Outcome } from '../../sim/input/index.ts';
import { commandNamed, type Rules } from '../../sim/simulation/index.ts';
import { codecOf, malformed, type BitReader, type References } from '../wire/index.ts';
import { MAX_COMMAND_BYTES, refused } from './command-inbox.ts';
import { messageOf, TO_SERVER } from './messages.ts';

type Reply = (outcome: Outcome) => void;

/** A client's commands, from their sending until their senders have heard what came of them. */
export class CommandOutbox {
  readonly #rules: Rules;
  readonly #references: References;
  /** By number. */
  readonly #unanswered = new Map<number, { readonly name: string; readonly reply: Reply }>();
  readonly #answered: { readonly tick: number; readonly tell: () => void }[] = [];
  #count = 0;

  constructor(rules: Rules, references: References) {
    this.#rules = rules;
    this.#references = references;
  }

  /** Gives the message to send, unless the command is refused here. Bad arguments throw. */
  add(name: string, args: unknown, tick: number, reply: Reply): Uint8Array | undefined {
    const { schema } = commandNamed(this.#rules, name);
    const values = schema.accept(args ?? {}, new Intake(name, { strict: true }));
    const references = this.#references;
    let unknown = false;
    const idOf = (entity: Entity): number | undefined => {
      const id = references.idOf(entity);
      unknown ||= id === undefined;
      return id;
    };
    const message = messageOf(TO_SERVER.command, (writer) => {
      writer.uint([...this.#rules.commands.keys()].indexOf(name));
      writer.uint(tick, 12);
      codecOf(schema).write(writer, values as Bag, { idOf, entityOf: () => null, assets: references.assets });
    });
    if (message.length > MAX_COMMAND_BYTES) {
      const problem = `"${name}" takes ${message.length} bytes, and a command can have ${MAX_COMMAND_BYTES}.`;
      fail('command-too-large', problem, 'Send it in parts.');
    }
    if (unknown) reply(refused(name, 'entity-stale', 'it names an entity that the server does not have'));
    else this.#unanswered.set(this.#count++, { name, reply });
    return unknown ? undefined : message;
  }

  receive(reader: BitReader): void {
    const tick = reader.uint(12);
    const id = reader.uint(4);
    const outcome: Outcome = reader.bool()
      ? { ok: true }
      : { ok: false, reason: reader.string(), message: reader.string() };
    const { reply } = this.#unanswered.get(id) ?? malformed('No such command.');
    this.#unanswered.delete(id);
    this.#answered.push({ tick, tell: () => reply(outcome) });
  }

  /** Replies to those whose ticks are shown, so that a sender finds the effects in the world. */
  replyUpTo(shownTick: number): void {
    while (this.#answered.length > 0 && this.#answered[0]!.tick <= shownTick) this.#answered.shift()!.tell();
  }

  /** The link has gone, and the next numbers its commands afresh. */
  abandon(): void {
    const unanswered = [...this.#unanswered.values()];
    this.#unanswered.clear();
    this.#count = 0;
    this.replyUpTo(Infinity);
    for (const { name, reply } of unanswered) {
      const message = `The server was lost before "${name}" was answered, so it may or may not have run.`;
      reply({ ok: false, reason: 'connection-lost', message });
    }
  }
}
