import { fail } from '../../core/errors/index.ts';
import type { OnlineGame } from '../../runtime/game/index.ts';
import type { RoomInfo } from '../../sim/authority/index.ts';
import type { JoinOptions, Lobby, ServerAccess } from '../../view/features/index.ts';
import { Session } from './session.ts';
import type { Venue } from './venue.ts';

/** Takes one game into rooms and out of them, for any host. */
export class GameLobby implements Lobby {
  /** The room that the game is in, or that it was started for. */
  session: Session | undefined;
  /** Hears when `session` is another. */
  onSession: (() => void) | undefined;
  readonly #game: OnlineGame;
  readonly #venue: Venue;
  /** One that a menu has asked for. The game goes on as it is until that has a world. */
  #pending: Session | undefined;
  #closed = false;

  constructor(game: OnlineGame, venue: Venue) {
    this.#game = game;
    this.#venue = venue;
    game.lobby = this;
  }

  get server(): string | undefined {
    return this.#venue.server;
  }

  async list(options: ServerAccess = {}): Promise<readonly RoomInfo[]> {
    const server = requireServer(options.server ?? this.server);
    return (await this.#venue.network()).listRooms(server);
  }

  async join(options: JoinOptions = {}): Promise<Session> {
    const session = this.#sessionFor(options);
    this.#pending?.close();
    this.#pending = session;
    if (this.#closed) session.close();
    await session.open();
    if (session.status === 'left') return session;
    this.#pending = undefined;
    await this.#switchTo(session);
    return session;
  }

  /** For a game that is started in order to join. It has its `session` at once, and no view yet. */
  expect(options: JoinOptions): void {
    this.session = this.#sessionFor(options);
    this.onSession?.();
  }

  /** Joins the room that is expected, if one is. The host then starts the view. */
  async arrive(): Promise<void> {
    const { session } = this;
    await session?.open();
    if (session && session.status !== 'left') this.#game.switchTo(session);
  }

  /** Gives up any seat, and leaves the game's last world as it is. */
  close(): void {
    this.#closed = true;
    this.#pending?.close();
    this.session?.close();
  }

  #sessionFor(options: JoinOptions): Session {
    if (!this.#game.project.rules.online)
      fail('online-missing', "This game can't go online.", 'Give its rules `online: online({ … })`.');
    if (this.#game.playback)
      fail('replay-playing', "A replay can't join a room.", 'Start the game without one.');
    if (options.room !== undefined && options.create)
      fail('option-invalid', 'A join has both `room` and `create`.', 'Give one of them, or neither.');
    const server = requireServer(options.server ?? this.server);
    const session: Session = new Session(this.#game, this.#venue, server, options, () => {
      // Not at once, since a button of the view that is to end may be what asks.
      queueMicrotask(() => this.#leave(session));
    });
    return session;
  }

  #leave(session: Session): void {
    if (this.#closed || session !== this.session) return;
    if (this.#game.online) this.#switchTo(undefined).catch(() => undefined);
    else {
      session.close();
      this.session = undefined;
      this.onSession?.();
    }
  }

  async #switchTo(session: Session | undefined): Promise<void> {
    const earlier = this.session;
    this.session = session;
    try {
      earlier?.close();
      this.#game.switchTo(session);
      this.onSession?.();
      await this.#venue.onSwitch();
    } catch (error) {
      this.#venue.onFailure(error);
      throw error;
    }
  }
}

export function requireServer(server: string | undefined): string {
  return (
    server ??
    fail(
      'server-missing',
      'There is no server to ask.',
      'Give `server`, or open the page that a server gives.',
    )
  );
}
