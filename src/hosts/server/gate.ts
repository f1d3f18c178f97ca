import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { JoinError } from '../../net/connection/index.ts';
import { AddressSet, LOOPBACK, plainAddress } from './addresses.ts';
import { refuseOption, type Settings } from './settings.ts';

/** Works out where a request is from, and refuses the pages of other sites. */
export class Gate {
  readonly #proxies: AddressSet;
  readonly #hosts: readonly string[];
  readonly #origins: readonly RegExp[];

  constructor({ trustProxy = [], hosts = [], origins = [], publicUrl }: Settings) {
    const own = publicUrl ? [new URL(publicUrl)] : [];
    this.#proxies = new AddressSet(trustProxy);
    this.#hosts = [...hosts.map(hostNameOf), ...own.map(({ hostname }) => hostname)];
    this.#origins = [...origins, ...own.map(({ origin }) => origin)].map(patternOf);
  }

  /** Each proxy appends the address that it saw, so the list is believed from its end while proxies are trusted. */
  addressOf({ socket, headers }: IncomingMessage): string {
    let address = plainAddress(socket.remoteAddress ?? '');
    const forwarded = String(headers['x-forwarded-for'] ?? '').split(',');
    while (forwarded.length > 0 && this.#proxies.has(address)) {
      const before = plainAddress(forwarded.pop()!);
      if (!isIP(before)) break;
      address = before;
    }
    return address;
  }

  /** Whether it comes from this machine, and not by way of a proxy there. */
  isLocal({ socket, headers }: IncomingMessage): boolean {
    const isForwarded = ['x-forwarded-for', 'x-real-ip', 'forwarded'].some((name) => name in headers);
    return LOOPBACK.has(socket.remoteAddress ?? '') && !isForwarded && isLocalName(hostNameOf(headers.host));
  }

  /** Another site can make its own name lead to loopback, and its pages would then count as this server's. */
  checkHost({ socket, headers }: IncomingMessage): void {
    const name = hostNameOf(headers.host);
    if (!LOOPBACK.has(socket.localAddress ?? '') || isLocalName(name) || this.#hosts.includes(name)) return;
    throw new JoinError(
      'host-refused',
      'The server doesn\'t go by that name. Its "publicUrl" or "hosts" must give it.',
    );
  }

  /** Programs other than browsers send no origin. */
  checkOrigin({ socket, headers }: IncomingMessage): void {
    const { origin } = headers;
    if (origin === undefined || this.#origins.some((pattern) => pattern.test(origin))) return;
    const isProxied = this.#proxies.has(socket.remoteAddress ?? '');
    const [host] = String((isProxied && headers['x-forwarded-host']) || headers.host).split(',');
    if (origin.replace(/^https?:\/\//, '') === host!.trim().toLowerCase()) return;
    throw new JoinError(
      'origin-refused',
      'The server takes no players from this site. Its "origins" must list it.',
    );
  }
}

function hostNameOf(host = ''): string {
  return host.toLowerCase().replace(/:\d+$/, '');
}

/** No other site can own these. */
function isLocalName(name: string): boolean {
  return /(?:^|\.)localhost$/.test(name) || isIP(plainAddress(name)) !== 0;
}

function patternOf(allowed: string): RegExp {
  if (allowed === '*') return /^/;
  // What a sandboxed frame or a page from disk sends.
  if (allowed === 'null') return /^null$/;
  const [, scheme, anySubdomain, host] =
    /^([a-z][a-z\d+.-]*):\/\/(\*\.)?([^\s/?#*@]+)\/?$/.exec(allowed.toLowerCase()) ?? [];
  if (!host || !URL.canParse(`${scheme}://${host}`))
    refuseOption(
      'origins',
      `has "${allowed}"`,
      'Give a scheme and a host with no path, as in https://portal.example.',
    );
  // A browser leaves out the scheme's usual port, and spells a name in ASCII.
  const spelt = new URL(`${scheme}://${host}`).host;
  return new RegExp(`^${escaped(scheme!)}://${anySubdomain ? '(?:[\\w-]+\\.)+' : ''}${escaped(spelt)}$`);
}

function escaped(text: string): string {
  return text.replace(/\W/g, '\\$&');
}
