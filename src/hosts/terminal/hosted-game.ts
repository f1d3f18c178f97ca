import type { Storage } from '../../platform/storage/index.ts';
import { OnlineGame, type GameOptions, type Project } from '../../runtime/game/index.ts';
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
}
