import { messageOf } from '../../core/errors/index.ts';
import type { JoinError } from '../../net/connection/index.ts';
import type { Online } from '../../view/features/index.ts';

export type Problem = NonNullable<Online['problem']>;

/** The reasons for which a server ends a link on purpose, so that no reconnection could succeed. */
const FAREWELLS = new Map([
  ['kicked', 'The server has sent this player away.'],
  ['replaced', 'This seat has been taken up somewhere else.'],
  ['room-closed', 'The room has closed.'],
  ['room-failed', 'The match has failed on the server.'],
  ['server-closed', 'The server has stopped.'],
]);

export function isFarewell(reason: string): boolean {
  return FAREWELLS.has(reason);
}

export function farewellOf(reason: string): Problem {
  return { reason, message: FAREWELLS.get(reason) ?? 'The server has ended the connection.' };
}

export function problemOf(error: unknown): Problem {
  const { reason = 'failed', problem = messageOf(error) } = Object(error) as Partial<JoinError>;
  return { reason, message: problem };
}
