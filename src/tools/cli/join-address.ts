import { projectRoot } from '../cook/index.ts';
import { addressOf, tokenAt } from '../dev/index.ts';

/** What `--join` names. If that is the game's own development server, its token is added. */
export function joinAddress(
  folder: string,
  given: string,
): { server: string; room?: string; token?: string } {
  const { origin, searchParams } = new URL(given);
  const token = tokenAt(projectRoot(folder), given);
  return {
    server: token ? addressOf({ origin, token }) : given,
    room: searchParams.get('room') ?? undefined,
    token,
  };
}
