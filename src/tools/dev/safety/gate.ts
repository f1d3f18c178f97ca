import { randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';

const OWN_HOST = /^(?:127\.0\.0\.1|localhost)(?::\d+)?$/;
/** An address with a token, which stands for the one that follows it. */
const TOKENED = /^\/~([\w-]{32})(?:\/|$|(?=\?))(.*)$/s;

interface Refusal {
  readonly status: 401 | 403;
  readonly text: string;
}

const WRONG_HOST: Refusal = {
  status: 403,
  text: 'This server goes by 127.0.0.1 or localhost alone. Use one of those. [host-refused]',
};
const WRONG_ORIGIN: Refusal = {
  status: 403,
  text: 'This server answers only its own pages. Open it in a tab of its own. [origin-refused]',
};
const NO_TOKEN: Refusal = {
  status: 401,
  text: 'This server needs its token, which is new each time that it starts. Open the address that it printed. [token-refused]',
};

/**
 * Admits only the user who started a server. A browser sends a host's cookies to all of its ports, and so to other
 * users' servers. The cookie therefore holds a second secret, which never opens the editor's line.
 */
export class Gate {
  readonly token: string = secret();
  readonly #pass = secret();
  readonly #tellsPages: boolean;

  /** With `tellsPages`, a page that is opened with the token finds it in its address's fragment. */
  constructor(tellsPages: boolean) {
    this.#tellsPages = tellsPages;
  }

  /** Comes before all the server's listeners, whenever they were added. */
  guard(server: Server): void {
    const emit = server.emit.bind(server) as (event: string, ...rest: unknown[]) => boolean;
    server.emit = (event: string, ...rest: unknown[]): boolean => {
      const request = rest[0] as IncomingMessage;
      const isAdmitted =
        event === 'request'
          ? this.#admitRequest(request, rest[1] as ServerResponse)
          : event !== 'upgrade' || this.#admitUpgrade(request, rest[1] as Duplex);
      return !isAdmitted || emit(event, ...rest);
    };
  }

  /** A page can set no header on a WebSocket but its list of protocols. */
  hasTokenAmongProtocols({ headers }: IncomingMessage): boolean {
    const protocols = headers['sec-websocket-protocol']?.split(',') ?? [];
    return protocols.some((protocol) => isSame(protocol.trim(), this.token));
  }

  #admitRequest(request: IncomingMessage, response: ServerResponse): boolean {
    const hasToken = this.#takeToken(request);
    const refusal = this.#refusalOf(request, hasToken);
    response.setHeader('x-frame-options', 'SAMEORIGIN');
    if (refusal) {
      response.writeHead(refusal.status, { 'content-type': 'text/plain', 'cache-control': 'no-store' });
      response.end(`${refusal.text}\n`);
      return false;
    }
    if (!hasToken) return true;
    response.setHeader('set-cookie', `${cookieOf(request)}=${this.#pass}; Path=/; HttpOnly; SameSite=Lax`);
    if (request.headers['sec-fetch-mode'] !== 'navigate') return true;
    const fragment = this.#tellsPages ? `#token=${this.token}` : '';
    const location = `http://${request.headers.host}${request.url}${fragment}`;
    response.writeHead(302, { location, 'cache-control': 'no-store' }).end();
    return false;
  }

  #admitUpgrade(request: IncomingMessage, socket: Duplex): boolean {
    const refusal = this.#refusalOf(
      request,
      this.#takeToken(request) || this.hasTokenAmongProtocols(request),
    );
    if (refusal) refuseUpgrade(socket, refusal.status);
    return !refusal;
  }

  /** Takes it out of the address, so that nothing further on can log it. */
  #takeToken(request: IncomingMessage): boolean {
    const [, token, rest] = TOKENED.exec(request.url ?? '') ?? [];
    if (token === undefined || !isSame(token, this.token)) return false;
    request.url = `/${rest}`;
    return true;
  }

  #refusalOf(request: IncomingMessage, hasToken: boolean): Refusal | undefined {
    const { host = '', origin, cookie = '', 'sec-fetch-site': site = 'none' } = request.headers;
    // Another site can have its own name lead here.
    if (!OWN_HOST.test(host)) return WRONG_HOST;
    if (origin !== undefined && origin !== `http://${host}`) return WRONG_ORIGIN;
    // A script or an image is asked for with no origin, but with cookies. A link from elsewhere is harmless.
    const isLink = request.method === 'GET' && request.headers['sec-fetch-dest'] === 'document';
    if (site !== 'none' && site !== 'same-origin' && !isLink) return WRONG_ORIGIN;
    const pass = `${cookieOf(request)}=${this.#pass}`;
    return hasToken || cookie.split(';').some((one) => isSame(one.trim(), pass)) ? undefined : NO_TOKEN;
  }
}

export function refuseUpgrade(socket: Duplex, status: 401 | 403): void {
  socket.on('error', () => undefined);
  socket.end(`HTTP/1.1 ${status} Refused\r\nConnection: close\r\n\r\n`, () => socket.destroy());
}

/** The address of a server's front page that carries its token. */
export function addressOf({ origin, token }: { readonly origin: string; readonly token: string }): string {
  return `${origin}/~${token}/`;
}

function cookieOf({ socket }: IncomingMessage): string {
  return `tickwright-${socket.localPort}`;
}

/** 192 bits. */
function secret(): string {
  return randomBytes(24).toString('base64url');
}

function isSame(given: string, expected: string): boolean {
  const [one, other] = [Buffer.from(given), Buffer.from(expected)];
  return one.length === other.length && timingSafeEqual(one, other);
}
