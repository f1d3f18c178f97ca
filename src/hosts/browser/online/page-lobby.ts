import { DEVELOPMENT } from '#mode';
import { fail } from '../../../core/errors/index.ts';
import { consoleSink, createLog } from '../../../core/log/index.ts';
import type { Conditions } from '../../../net/transport/index.ts';
import type { OnlineGame } from '../../../runtime/game/index.ts';
import type { JoinOptions, View } from '../../../view/screens/index.ts';
import { GameLobby, type Network, type Session, type Venue } from '../../online/index.ts';
import type { MountOptions } from '../options.ts';
import type { RestartableDisplay } from '../restartable-display.ts';
import { Notice, type Choice } from './notice.ts';
import { TabSeat } from './tab-seat.ts';

/** A server marks the page that it gives, with its own address. */
const SERVER_MARK = 'meta[name="tickwright-server"]';

interface Host extends Pick<Venue, 'onFailure' | 'onHeld'> {
  ready(): Promise<void>;
}

/** The lobby of a game in a page: it follows the address, keeps the seat through a reload, and shows a notice. */
export class PageLobby extends GameLobby {
  readonly #display: RestartableDisplay;
  readonly #options: MountOptions;
  readonly #notice: Notice;
  readonly #host: Host;
  #view: View | undefined;

  constructor(display: RestartableDisplay, options: MountOptions, host: Host) {
    const game = display.game as OnlineGame;
    const { signal } = display.lifetime;
    const tab = new TabSeat(game.project.id, () => this.session?.seat, signal);
    // The development server's page of clients puts its sliders' values on each frame.
    const bench = DEVELOPMENT ? (frameElement as { conditions?: Conditions } | null)?.conditions : undefined;
    super(game, {
      ...host,
      server: options.server ?? ((options.join && options.join.server) || markedServer()),
      datagrams: options.datagrams ?? !(options.page && queryOf().has('websocket')),
      conditions: options.conditions ?? bench,
      iceServers: options.iceServers,
      log: options.log ?? createLog({ sink: consoleSink(console) }),
      network: loadNetwork,
      library: () => display.assets,
      takeSeat: () => tab.take(),
      invitationTo: options.page ? (room) => addressWith({ room, spectate: undefined }) : undefined,
      onSwitch: () => display.startAfresh(),
    });
    this.#display = display;
    this.#options = options;
    this.#host = host;
    this.#notice = new Notice(display.surface.canvas);
    signal.addEventListener('abort', () => this.#notice.hide());
    this.onSession = () => {
      this.session?.onStatus(() => this.#follow());
      this.#follow();
    };
    display.beforeShow = (view) => this.#beforeShow(view);
    if (options.join && (options.manual || options.record))
      fail(
        'online-unsupported',
        "`manual` and `record` can't work online.",
        'Leave them out, or else `join`.',
      );
    if (options.join) this.expect(this.#withAddress(options.join));
    // It is fetched beside the assets. A failure comes again when it is needed.
    if (this.server) loadNetwork().catch(() => undefined);
    if (bench || (options.page && queryOf().has('network')))
      void import('./network.ts').then(({ networkPanels }) => networkPanels.show({ display }));
  }

  override async join(options?: JoinOptions): Promise<Session> {
    await this.#host.ready();
    return super.join(options);
  }

  /** The seat is taken only now, so that nobody stands in a match while their page loads. */
  async #beforeShow(view: View | undefined): Promise<void> {
    const { page, join, manual, record, playback } = this.#options;
    const wanted = this.#withAddress({});
    const joinsItself = page && join === undefined && !manual && !record && !playback && this.server;
    if (joinsItself && (wanted.room || !view?.lobby)) this.expect(wanted);
    await this.arrive();
    this.#view = view;
  }

  #withAddress(join: JoinOptions): JoinOptions {
    if (!this.#options.page) return join;
    const query = queryOf();
    const room = query.get('room');
    return {
      ...join,
      ...(room && { room, create: undefined }),
      spectate: query.has('spectate') || join.spectate,
    };
  }

  #follow(): void {
    const { session } = this;
    const { page, notices } = this.#options;
    // Only a page from a server can have its address rewritten.
    if (page && location.protocol.startsWith('http') && (!session || session.status === 'playing')) {
      const spectate = session?.seat?.spectate ? '' : undefined;
      history.replaceState(history.state, '', addressWith({ room: session?.room, spectate }));
    }
    if (notices === false || this.#view?.notices === false || this.#display.lifetime.signal.aborted) return;
    this.#notice.show(session, page ? choicesOf(this.#view?.lobby) : []);
  }
}

export async function loadNetwork(): Promise<Network> {
  return (await import('./network.ts')).network;
}

export function markedServer(): string | undefined {
  const mark = document.querySelector<HTMLMetaElement>(SERVER_MARK);
  return mark ? new URL(mark.content, location.href).href : undefined;
}

/** Loads the page again, with no room in its address. */
export function reloadWithoutRoom(): void {
  history.replaceState(history.state, '', addressWith({ room: undefined }));
  location.reload();
}

function choicesOf(hasMenu: boolean | undefined): Choice[] {
  const again: Choice = ['Try again', () => location.reload()];
  return queryOf().has('room') ? [again, [hasMenu ? 'Back' : 'Another room', reloadWithoutRoom]] : [again];
}

function queryOf(): URLSearchParams {
  return new URLSearchParams(location.search);
}

function addressWith(changes: Readonly<Record<string, string | undefined>>): string {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value === undefined) address.searchParams.delete(name);
    else address.searchParams.set(name, value);
  }
  return address.href;
}
