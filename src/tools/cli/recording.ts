import { MAX_REPLAY_LENGTH, parseReplay, type Replay } from '../../sim/replay/index.ts';
import { readLimited } from '../cook/index.ts';

export const UNVERIFIED =
  'The replay plays unverified: the rules, content or engine have changed since it was recorded.';

export function readReplay(file: string): Replay {
  return parseReplay(new TextDecoder().decode(readLimited(file, file, MAX_REPLAY_LENGTH)), file);
}
