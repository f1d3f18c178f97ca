import { isAbsolute, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { messageOf, TickwrightError } from '../../core/errors/index.ts';
import { ContentError, ENGINE_ROOT, isInside, relativePath } from '../cook/index.ts';

/** The `error` of a failed verb's JSON. */
export interface ErrorData {
  readonly code: string;
  readonly message: string;
  /** The author's `file:line:column`, for an exception in their code. */
  readonly at?: string;
}

export interface Failure {
  readonly data: { readonly error: ErrorData };
  readonly lines: readonly string[];
}

/** Only a fault in the engine itself is shown with its stack. */
export function describeFailure(thrown: unknown): Failure {
  if (thrown instanceof ContentError) {
    const { code, problem, problems } = thrown;
    const lines = problems.map((one) => `${one.problem} ${one.remedy} [${one.code}]`);
    const data = { error: { code, message: problem }, problems };
    return { data, lines: problems.length > 1 ? [...lines, problem] : lines };
  }
  const at = authorsPlace(thrown);
  const error = asUsersMistake(thrown, at);
  if (error) {
    const message = `${error.problem} ${error.remedy}`;
    return {
      data: { error: { code: error.code, message, at } },
      lines: [`${at ? `${at} ` : ''}${error.message}`],
    };
  }
  const stack = (thrown as Error).stack ?? String(thrown);
  return {
    data: { error: { code: 'internal', message: messageOf(thrown) } },
    lines: [...stack.split('\n'), 'This is a fault in Tickwright. Please report it.'],
  };
}

function asUsersMistake(thrown: unknown, at: string | undefined): TickwrightError | undefined {
  if (thrown instanceof TickwrightError) return thrown;
  const problem = `${messageOf(thrown).replace(/\.$/, '')}.`;
  // The engine throws nothing but errors.
  if (at || !(thrown instanceof Error))
    return new TickwrightError('game-threw', problem, 'Mend the code that threw.');
  if ('syscall' in thrown)
    return new TickwrightError('file-unusable', problem, 'Check the path, and that you may use it.');
  return undefined;
}

/** The innermost frame of a game's own code, in the deepest cause that has one. */
function authorsPlace(thrown: unknown, depth = 0): string | undefined {
  if (!(thrown instanceof Error) || depth > 8) return undefined;
  const deeper = authorsPlace(thrown.cause, depth + 1);
  if (deeper) return deeper;
  for (const [, address, position] of (thrown.stack ?? '').matchAll(FRAME)) {
    const file = address!.startsWith('file:') ? fileURLToPath(address!) : address!;
    if (isAuthors(file)) return `${isInside('.', file) ? relativePath('.', file) : file}:${position}`;
  }
  return undefined;
}

/** V8 writes `at name (place)` or `at place`, and a place may itself hold brackets. */
const FRAME = /^ +at (?:async )?(?:[^/\\\n]*? \()?(.+):(\d+:\d+)\)?$/gm;

function isAuthors(file: string): boolean {
  if (!isAbsolute(file) || /[\\/](?:node_modules|\.tickwright)[\\/]/.test(file)) return false;
  return !['src', 'dist', 'bin'].some((folder) => isInside(join(ENGINE_ROOT, folder), file));
}
