import { randomInt } from 'node:crypto';
import { fail } from '../../../core/errors/index.ts';
import { requireTerminal, TerminalProgram } from '../../../hosts/terminal/index.ts';
import { fileStorage, userDataFolder } from '../../../platform/storage/node.ts';
import { loadTerminalGame } from '../../build/load/index.ts';
import { writeAtomically } from '../../cook/index.ts';
import { joinAddress } from '../join-address.ts';
import { playerFiles } from '../player-files.ts';
import { readReplay, UNVERIFIED } from '../recording.ts';
import type { Report } from '../report.ts';
import type { Terminal } from '../terminal.ts';

interface TerminalOptions {
  readonly seed?: string;
  readonly load?: string;
  readonly saves?: string;
  readonly record?: string;
  readonly replay?: string;
  readonly join?: string;
  readonly spectate?: boolean;
  readonly websocket?: boolean;
  readonly credentials?: string;
  readonly log?: string;
}

export async function terminalVerb(
  folder: string,
  options: TerminalOptions,
  terminal: Terminal,
): Promise<Report> {
  const { seed = String(randomInt(2 ** 32)), load, record, join, spectate, websocket, credentials } = options;
  if (!join && (spectate || websocket || credentials !== undefined))
    fail('usage', '--spectate, --websocket and --credentials are for a room.', 'Give --join too.');
  requireTerminal();
  const replay = options.replay === undefined ? undefined : readReplay(options.replay);
  const saved = load === undefined ? undefined : { name: load, bytes: await playerFiles.readFile(load) };
  const { project, view } = await loadTerminalGame(folder, terminal.cooking());
  const { server, room } = join ? joinAddress(folder, join) : {};
  const program = new TerminalProgram(project, view, {
    seed,
    replay,
    load: saved,
    record: record !== undefined,
    join: join ? { server, room, spectate, credentials, datagrams: !websocket } : undefined,
    storage: fileStorage(options.saves ?? userDataFolder(project.id)),
    files: playerFiles,
    logFile: options.log,
  });
  const { game } = program;
  const writeRecording = (): void => {
    if (record !== undefined) writeAtomically(record, `${JSON.stringify(game.recording())}\n`);
  };
  // A path that can't be written is refused now, and not after an hour's play.
  writeRecording();
  process.once('exit', writeRecording);
  // The screen is left alone until a server answers, which may take long.
  if (join) terminal.warn([`Joining ${new URL(join).origin}…`]);
  const { failure, signal } = await program.run();
  process.off('exit', writeRecording);
  writeRecording();
  // With no listener left, it ends the process as the sender meant. After a hang-up, nobody could read of a failure.
  // Windows hears a hang-up when its console closes, but can't send one.
  if (signal && (!failure || signal === 'SIGHUP'))
    process.kill(process.pid, process.platform === 'win32' ? 'SIGTERM' : signal);

  const hash = failure || join ? undefined : game.hash();
  const lines = [
    ...(game.playback?.verifying === false ? [UNVERIFIED] : []),
    ...(record === undefined ? [] : [`Recorded in ${record}.`]),
  ];
  return { data: { ticks: game.tick, hash, recording: record }, lines, failure };
}
