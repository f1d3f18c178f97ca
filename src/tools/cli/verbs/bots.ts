import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fail, TickwrightError } from '../../../core/errors/index.ts';
import { runBots, type Bot, type BotsResult } from '../../../hosts/headless/index.ts';
import { loadProject } from '../../build/load/index.ts';
import { joinAddress } from '../join-address.ts';
import { counted, type Report } from '../report.ts';
import type { Terminal } from '../terminal.ts';

const BOTS_ENTRY = 'bots/index.ts';

interface BotsOptions {
  readonly join: string;
  readonly count: number;
  readonly seconds: number;
  /** Added to the round trip, as is `jitter` at its worst. */
  readonly latency: number;
  readonly jitter: number;
  readonly loss: number;
  readonly seed: string;
  readonly websocket?: boolean;
  readonly credentials?: string;
}

export async function botsVerb(folder: string, options: BotsOptions, terminal: Terminal): Promise<Report> {
  const { count, seconds, latency, jitter, loss, seed, credentials } = options;
  const companion = existsSync(join(folder, BOTS_ENTRY)) ? BOTS_ENTRY : undefined;
  const project = await loadProject(folder, { ...terminal.cooking(), companion });
  const bot = project.companion as Bot | undefined;
  if (companion && typeof bot?.wake !== 'function')
    fail(
      'bot-invalid',
      `The default export of ${BOTS_ENTRY} is no bot.`,
      'End it with `export default bot(…)`.',
    );

  const { server, room, token } = joinAddress(folder, options.join);
  const played = await runBots(project, {
    server,
    room,
    credentials,
    datagrams: !options.websocket,
    conditions: latency || jitter || loss ? { delay: latency / 2, jitter: jitter / 2, loss } : undefined,
    count,
    seconds,
    seed,
    bot,
    onProgress: terminal.progress('Second'),
  });
  const result = {
    ...played,
    problems: played.problems.map((problem) => problem.replaceAll(`/~${token}`, '')),
  };
  return { data: result, lines: linesOf(result, count), failure: failureOf(result, count) };
}

function linesOf(result: BotsResult, count: number): string[] {
  const {
    joined,
    converged,
    rooms,
    datagrams,
    bytesPerSecond,
    bytesSentPerSecond,
    roundTripMs,
    corrections,
  } = result;
  if (joined === 0) return [];
  return [
    `${joined} of ${counted(count, 'bot')} joined ${counted(rooms.length, 'room')}, ${datagrams} over UDP. ${converged} converged.`,
    `Each took ${bytesPerSecond} bytes a second, and sent ${bytesSentPerSecond}.`,
    `The round trip was ${roundTripMs} ms, and the server made ${counted(corrections, 'correction')}.`,
  ];
}

function failureOf({ converged, problems }: BotsResult, count: number): TickwrightError | undefined {
  if (converged === count) return undefined;
  const problem = `${counted(count - converged, 'bot')} failed. ${problems.join(' ')}`;
  return new TickwrightError('bots-failed', problem, "See the server's log too.");
}
