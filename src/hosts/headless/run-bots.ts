import { messageOf, TickwrightError } from '../../core/errors/index.ts';
import { Random } from '../../core/math/index.ts';
import type { Project } from '../../runtime/game/index.ts';
import { RandomActions, type ActionSpec } from '../../sim/input/index.ts';
import type { OnlineStats } from '../../view/screens/index.ts';
import type { Bot, Brain } from './bot.ts';
import { joinGame, type JoinedGame, type JoinGameOptions } from './joined-game.ts';

/** How many join at a time, so that a crowd isn't taken for a flood. */
const JOINING_AT_ONCE = 8;
/** For the last input to reach the server, and its effects to come back. */
const SETTLE_MS = 500;
const AUDIT_PATIENCE_MS = 15_000;
const MAX_DIFFERENCES_NAMED = 3;

/** How many bots `runBots` joins, and how they play. */
export interface BotsOptions extends Omit<JoinGameOptions, 'view' | 'create' | 'spectate' | 'onError'> {
  readonly count: number;
  /** Of play, from when the last has joined. */
  readonly seconds: number;
  /** Without one, they play at random. */
  readonly bot?: Bot | undefined;
  readonly seed?: number | string;
  readonly onProgress?: (done: number, total: number) => void;
}

/** How the bots of `runBots` fared. */
export interface BotsResult {
  /** How many got a seat, and the room's world. */
  readonly joined: number;
  /** How many played to the end, and then held just what the server had for them. */
  readonly converged: number;
  /** Means over the bots, during play. They count packets' payloads, and not the headers of UDP or TLS. */
  readonly bytesPerSecond: number;
  readonly bytesSentPerSecond: number;
  readonly roundTripMs: number;
  /** The total over the bots. */
  readonly corrections: number;
  /** How many ended on UDP. The rest had the WebSocket. */
  readonly datagrams: number;
  readonly rooms: readonly string[];
  /** Each different thing that went wrong. */
  readonly problems: readonly string[];
}

/** Joins a crowd of whole clients, which predict and decode as a player's does, and lets them play. */
export async function runBots(project: Project, options: BotsOptions): Promise<BotsResult> {
  const { count, seconds, onProgress } = options;
  const { clock } = options.network ?? (await import('./network.ts')).network;
  const wait = (ms: number) => new Promise<void>((resolve) => clock.after(ms, resolve));
  const problems = new Set<string>();
  const note = (error: unknown): void =>
    void problems.add(error instanceof TickwrightError ? error.problem : messageOf(error));
  const games: JoinedGame[] = [];
  let next = 0;

  async function joinInTurn(): Promise<void> {
    while (next < count) {
      const random = new Random(options.seed ?? 0, `bot ${next++}`);
      try {
        const game = await joinGame(project, { ...options, onError: note });
        games.push(game);
        play(game, options.bot, random);
      } catch (error) {
        note(error);
      }
    }
  }

  async function audit({ online }: JoinedGame): Promise<boolean> {
    if (online?.status !== 'playing') {
      if (online?.status !== 'left') note(online?.problem?.message ?? 'A bot was cut off at the end.');
      return false;
    }
    let cancel: () => void;
    const late = new Promise<undefined>(
      (resolve) => (cancel = clock.after(AUDIT_PATIENCE_MS, () => resolve(undefined))),
    );
    const answer = await Promise.race([online.audit(), late]).finally(cancel!);
    if (!answer) note("The server didn't answer a bot's audit.");
    else if (!answer.converged)
      note(
        `A bot's world differs from the server's: ${answer.differences.slice(0, MAX_DIFFERENCES_NAMED).join(' ')}`,
      );
    return answer?.converged === true;
  }

  try {
    await Promise.all(Array.from({ length: JOINING_AT_ONCE }, joinInTurn));
    const [start, before] = [clock.now(), games.map(statsOf)];
    for (let done = 0; done < seconds && games.some(isInRoom); done++) {
      await wait(start + 1000 * Math.min(done + 1, seconds) - clock.now());
      onProgress?.(done + 1, Math.ceil(seconds));
    }
    const [elapsed, after] = [(clock.now() - start) / 1000, games.map(statsOf)];
    const total = (key: 'bytesIn' | 'bytesOut' | 'corrections' | 'roundTripMs', stats = after): number =>
      stats.reduce((sum, one) => sum + (one?.[key] ?? 0), 0);
    const mean = (sum: number): number => Math.round(sum / games.length) || 0;

    for (const game of games) game.beforeTick = () => project.rules.actions.idle;
    if (games.some(isInRoom)) await wait(SETTLE_MS);
    const verdicts = await Promise.all(games.map(audit));
    return {
      joined: games.length,
      converged: verdicts.filter(Boolean).length,
      bytesPerSecond: mean((total('bytesIn') - total('bytesIn', before)) / elapsed),
      bytesSentPerSecond: mean((total('bytesOut') - total('bytesOut', before)) / elapsed),
      roundTripMs: mean(total('roundTripMs')),
      corrections: total('corrections'),
      datagrams: after.filter((stats) => stats?.link === 'datagram').length,
      rooms: [...new Set(games.flatMap(({ online }) => online?.room ?? []))],
      problems: [...problems],
    };
  } finally {
    for (const game of games) game.dispose();
  }
}

function play(game: JoinedGame, bot: Bot | undefined, random: Random): void {
  if (bot) {
    let think: Brain<ActionSpec> | undefined;
    // It wakes within a tick, so that whatever it throws stops this bot alone.
    game.beforeTick = () => {
      think ??= bot.wake({ player: game.online!.player!, random, game });
      think(game.world, game.input);
    };
  } else {
    const actions = new RandomActions(game.project.rules.actions, random);
    game.beforeTick = () => actions.sample();
  }
}

function statsOf({ online }: JoinedGame): OnlineStats | undefined {
  return online?.stats && { ...online.stats };
}

function isInRoom({ online }: JoinedGame): boolean {
  return online?.status === 'playing' || online?.status === 'reconnecting';
}
