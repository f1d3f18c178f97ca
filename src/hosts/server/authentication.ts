import { TickwrightError } from '../../core/errors/index.ts';
import type { Inits, Fields, Json } from '../../core/schema/index.ts';
import { JoinError } from '../../net/connection/index.ts';
import { prepareCommand } from '../../sim/input/index.ts';
import { within } from './deadline.ts';
import type { Visitor } from './options.ts';
import type { Settings } from './settings.ts';

const NO_ANSWER = Symbol();

/** Asks the game's hook, and refuses unless it agrees. Returns the arguments for `identify`, if it gave any. */
export async function authenticate(visitor: Visitor, settings: Settings): Promise<Json | undefined> {
  const { identify, log } = settings;
  if (!settings.authenticate) return undefined;
  const verdict = await verdictOn(visitor, settings);
  if (verdict === true) return undefined;
  if (!identify || !isPlainObject(verdict)) {
    // Such as `{ ok: false }`, an empty list of rows, or a `Response`.
    if (verdict && typeof verdict !== 'string')
      log.warnOnce('The hook refused a visitor, by returning neither true nor arguments for "identify"');
    throw new JoinError(
      'unauthorized',
      (typeof verdict === 'string' && verdict) || 'The server refused you.',
    );
  }
  try {
    return prepareCommand(identify, verdict as Inits<Fields>, 0).args;
  } catch (thrown) {
    if (!(thrown instanceof TickwrightError)) throw thrown;
    log.warnOnce('The hook refused a visitor, by returning arguments that "identify" does not take');
    // Most often it is the player's own name that is too long.
    throw new JoinError('unauthorized', thrown.problem);
  }
}

function isPlainObject(value: unknown): boolean {
  return (
    typeof value === 'object' &&
    value !== null &&
    [Object.prototype, null].includes(Object.getPrototypeOf(value))
  );
}

async function verdictOn(visitor: Visitor, settings: Settings): Promise<unknown> {
  const { limits, log } = settings;
  try {
    const verdict = await within(limits.waitSeconds * 1000, settings.authenticate!(visitor), () => NO_ANSWER);
    if (verdict !== NO_ANSWER) return verdict;
    log.error('The hook timed out', { seconds: limits.waitSeconds });
  } catch (thrown) {
    log.error('The hook threw', outlineOf(thrown));
  }
  throw new JoinError('server-error', "The server couldn't check who you are.");
}

/** An error's kind and place. Its message is left out, since it may quote the credentials. */
function outlineOf(thrown: unknown): Record<string, unknown> {
  if (!(thrown instanceof Error)) return { kind: typeof thrown };
  const { name, message, stack = '' } = thrown;
  const frames = stack.includes(message) ? stack.slice(stack.indexOf(message) + message.length) : '';
  return { kind: name, stack: frames.match(/(?<=^ +at ).+/gm) ?? [] };
}
