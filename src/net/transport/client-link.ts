import { TickwrightError } from '../../core/errors/index.ts';
import type { Clock } from '../../platform/clock/index.ts';
import { ENDED, type DialOptions, type IceServer, type Link } from './link.ts';
import type { Peer, PeerListener } from './peer.ts';
import { RealLink, type Socket } from './real-link.ts';
import { credentialsOf, describe, reachableFrom, type Endpoint, type Signal } from './signals.ts';

type OpenPeer = (listener: PeerListener, endpoint: Endpoint, iceServers: readonly IceServer[]) => Peer;

/** What a browser or Node brings to dialling. */
export interface Dialler {
  clock: Clock;
  openSocket(url: string): Socket;
  /** Throws where there is no WebRTC. */
  loadPeer(): Promise<OpenPeer>;
}

class ClientLink extends RealLink {
  readonly #dialler: Dialler;
  readonly #host: string;
  readonly #iceServers: readonly IceServer[];
  #awaited: 'invite' | 'answer' | undefined;
  #takeAnswer: ((signal: Signal & { type: 'answer' | 'offer' }) => Promise<void>) | undefined;

  constructor(
    socket: Socket,
    host: string,
    dialler: Dialler,
    { datagrams = true, iceServers = [] }: DialOptions,
  ) {
    super(socket, dialler.clock);
    this.#dialler = dialler;
    this.#host = host;
    this.#iceServers = iceServers;
    if (datagrams) this.#awaited = 'invite';
  }

  protected async negotiate(signal: Signal): Promise<void> {
    if (signal.type !== this.#awaited) return;
    this.#awaited = undefined;
    if (signal.type === 'invite') await this.#offer(reachableFrom(this.#host, signal));
    else if (signal.type === 'answer') await this.#takeAnswer!(signal);
  }

  async #offer(endpoint: Endpoint): Promise<void> {
    if (endpoint.addresses.length === 0) return;
    const open = await this.#dialler.loadPeer();
    if (this.closed !== undefined) return;
    const peer = this.openPeer((listener) => open(listener, endpoint, this.#iceServers));
    this.signal({ type: 'offer', ...credentialsOf(await peer.describe()) });
    this.#takeAnswer = (credentials) => peer.takeAnswer(describe(credentials, endpoint));
    this.#awaited = 'answer';
  }
}

export function dialWith(dialler: Dialler, url: string | URL, options: DialOptions = {}): Promise<Link> {
  return new Promise((resolve, reject) => {
    const address = new URL(String(url).replace(/^http/i, 'ws'));
    const socket = dialler.openSocket(address.href);
    const link = new ClientLink(socket, address.hostname, dialler, options);
    const cancelTimeout = dialler.clock.after(options.timeoutMs ?? 10_000, () => link.end(ENDED.timeout));
    link.onClose = (reason) => {
      cancelTimeout();
      // The rest of the address may hold a ticket.
      const problem = `The WebSocket to ${address.host} ${reason === ENDED.timeout ? "didn't open in time" : 'was refused'}.`;
      const remedy =
        'Check that the server is running, and that any proxy in front of it passes WebSockets on.';
      reject(new TickwrightError('link-failed', problem, remedy));
    };
    socket.addEventListener('open', () => {
      cancelTimeout();
      link.onClose = undefined;
      link.start();
      resolve(link);
    });
  });
}
