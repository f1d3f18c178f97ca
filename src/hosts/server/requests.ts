import type { IncomingMessage } from 'node:http';
import { TickwrightError } from '../../core/errors/index.ts';
import { printable } from '../../core/log/index.ts';
import { boolean, integer, Intake, optional, string, struct, type Json } from '../../core/schema/index.ts';
import { JoinError } from '../../net/connection/index.ts';
import type { NewRoom } from '../../sim/authority/index.ts';
import type { ServerLimits } from './options.ts';

const MAX_TITLE_LENGTH = 60;

/** The body of a join, or of an order for a room. */
export interface LobbyRequest {
  readonly compatibility: unknown;
  readonly credentials: Json | undefined;
  readonly room: string | undefined;
  readonly create: NewRoom | undefined;
  readonly spectate: boolean;
  readonly token: string | undefined;
}

const CHOICE = struct({
  room: optional(string('', { maxLength: 64 })),
  token: optional(string('', { maxLength: 256 })),
  spectate: boolean(),
});

const ORDER = struct({
  title: string('', { maxLength: MAX_TITLE_LENGTH }),
  private: boolean(),
  seats: optional(integer(1, { min: 1 })),
});

export async function readRequest(message: IncomingMessage, limits: ServerLimits): Promise<LobbyRequest> {
  const { compatibility, credentials, create, room, token, spectate } = objectOf(
    await readJson(message, limits),
  );
  try {
    const choice = CHOICE.accept({ room, token, spectate }, new Intake('request', { strict: true }));
    if (choice.room !== null && create != null)
      invalid('Ask for a room by its code or for a new one, not both.');
    if (choice.token !== null && choice.room === null) invalid("A token needs its room's code.");
    return {
      compatibility,
      credentials,
      room: choice.room?.replace(/[\s-]/g, '').toUpperCase(),
      create: create == null ? undefined : orderOf(create),
      spectate: choice.spectate,
      token: choice.token ?? undefined,
    };
  } catch (thrown) {
    if (thrown instanceof JoinError || !(thrown instanceof TickwrightError)) throw thrown;
    return invalid(thrown.problem);
  }
}

export function orderOf(create: unknown): NewRoom {
  const { setup, ...rest } = objectOf(create);
  const order = ORDER.accept(rest, new Intake('create', { strict: true }));
  if (printable(order.title) !== order.title) invalid("A room's title can't hold control characters.");
  return { ...order, seats: order.seats ?? undefined, setup: objectOf(setup ?? {}) };
}

function objectOf(value: unknown): Record<string, Json> {
  if (typeof value === 'object' && value !== null && !Array.isArray(value))
    return value as Record<string, Json>;
  return invalid('The request, its "create" and its "setup" must each be a JSON object.');
}

async function readJson(
  message: IncomingMessage,
  { bodyBytes, waitSeconds }: ServerLimits,
): Promise<unknown> {
  const tooLarge = (): JoinError =>
    new JoinError('request-too-large', `The request is over ${bodyBytes} bytes.`);
  if (Number(message.headers['content-length']) > bodyBytes) throw tooLarge();
  const chunks: Buffer[] = [];
  let length = 0;
  const patience = setTimeout(() => message.destroy(), waitSeconds * 1000);
  try {
    for await (const chunk of message.iterator({ destroyOnReturn: false })) {
      if ((length += chunk.length) > bodyBytes) break;
      chunks.push(chunk);
    }
    if (length <= bodyBytes) return JSON.parse(Buffer.concat(chunks).toString());
  } catch {
    // The parser's message would quote the body, and with it the credentials.
    invalid('The request is not JSON.');
  } finally {
    clearTimeout(patience);
  }
  throw tooLarge();
}

function invalid(problem: string): never {
  throw new JoinError('request-invalid', problem);
}
