import type { Fields, Inits } from '../../core/schema/index.ts';
import type { Storage } from '../../platform/storage/index.ts';
import { OnlineGame, type GameOptions, type Project } from '../../runtime/game/index.ts';
import type { Command, Outcome } from '../../sim/input/index.ts';
import type { GameLobby, Session } from '../online/index.ts';

/** A terminal view's `host`. Saves and settings take their storage from it, and finish their writes before it ends. */
export class HostedGame extends OnlineGame {
  declare online: Session | undefined;
  declare lobby: GameLobby | undefined;
  readonly storage: Storage;
  readonly #lastWrites = new Set<() => Promise<void>>();

  constructor(project: Project, options: GameOptions, storage: Storage) {
    super(project, options);
    this.storage = storage;
  }

  beforeExit(write: () => Promise<void>): void {
    this.#lastWrites.add(write);
  }

  async finishWrites(): Promise<void> {
    await Promise.all(Array.from(this.#lastWrites, (write) => write()));
    // A storage takes its calls in turn, so this waits for a save that the view has begun.
    await this.storage.keys().catch(() => undefined);
  }

  /** Whoever watches a replay still has the view's menus, and a key that sends a command mustn't end the show. */
  override send<F extends Fields, Reason extends string>(
    command: Command<F, Reason>,
    args: Inits<F> | undefined,
    player: number,
    reply: (outcome: Outcome<Reason>) => void,
  ): void {
    if (this.playback) reply({ ok: false, reason: 'game-stopped', message: 'A replay takes no input.' });
    else super.send(command, args, player, reply);
  }
}
