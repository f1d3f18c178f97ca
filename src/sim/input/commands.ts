import {
  Intake,
  StructSchema,
  type Fields,
  type Frozen,
  type Inits,
  type Json,
  type Values,
} from '../../core/schema/index.ts';
import type { Tick } from '../schedule/index.ts';

/** A request from a player, such as "play this card", which the rules may refuse. */
export interface Command<F extends Fields = Fields, Reason extends string = string> {
  readonly name: string;
  readonly schema: StructSchema<F, unknown>;
  handle(tick: Tick, args: Frozen<Values<F>>, player: number): Reason | undefined | void;
  /** @internal Set by a sequence that awaits it, and called when `handle` has not refused. */
  onAccepted?(tick: Tick, args: Frozen<Values<F>>, player: number): void;
}

/** The engine's own refusals: an argument's entity has gone, the sender hasn't joined, or no tick will come. */
export type BuiltInReason = 'entity-stale' | 'player-absent' | 'game-stopped' | OnlineReason;

/** Online: too many were sent, a client may not send it, or the link went before its outcome came back. */
type OnlineReason = 'rate-limited' | 'not-allowed' | 'connection-lost';

export type Outcome<Reason extends string = string> =
  | { readonly ok: true }
  | { readonly ok: false; readonly reason: Reason | BuiltInReason; readonly message: string };

/** A command as it is queued, recorded and sent. */
export interface SentCommand {
  readonly name: string;
  readonly player: number;
  readonly args: Json;
}

/** Declares a command. `handle` runs before the tick's systems, and refuses by returning a reason. */
export function command<F extends Fields, const Reason extends string = never>(
  name: string,
  fields: F,
  handle: (tick: Tick, args: Frozen<Values<F>>, player: number) => Reason | undefined | void,
): Command<F, Reason> {
  return { name, schema: new StructSchema(fields), handle };
}

/** Checks the arguments, ranges included, so that a mistake is reported to the sender at once. */
export function prepareCommand<F extends Fields>(
  { name, schema }: Command<F>,
  args: Inits<F> | undefined,
  player: number,
): SentCommand {
  return { name, player, args: schema.encode(schema.accept(args ?? {}, new Intake(name, { strict: true }))) };
}
