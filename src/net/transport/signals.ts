// What the ends of a real link say to each other as text on the WebSocket. No session description crosses: each
// end writes the other's from a few checked fields, so a client has no way to name an address for the server to dial.

/** What an end needs to know of the other to check its ICE messages and its DTLS certificate. */
export interface Credentials {
  user: string;
  password: string;
  /** SHA-256, as pairs of hexadecimal digits between colons. */
  fingerprint: string;
}

/** Where the server takes datagrams. */
export interface Endpoint {
  addresses: string[];
  port: number;
}

export type Signal =
  | ({ type: 'invite' } & Endpoint)
  | ({ type: 'offer' | 'answer' } & Credentials)
  /** Whether the sender is getting datagrams. */
  | { type: 'hearing' | 'deaf' };

export const MAX_SIGNAL_BYTES = 2048;
export const MAX_ADDRESSES = 8;

const USER = /^[a-z\d+/]{4,256}$/i;
const PASSWORD = /^[a-z\d+/]{22,256}$/i;
const FINGERPRINT = /^[a-f\d]{2}(?::[a-f\d]{2}){31}$/i;
const IP_ADDRESS = /^(?:\d{1,3}(?:\.\d{1,3}){3}|[a-f\d]{0,4}(?::[a-f\d]{0,4}){2,7})$/i;

function matches(pattern: RegExp, value: unknown): boolean {
  return typeof value === 'string' && pattern.test(value);
}

function isSignal({ type, addresses, port, user, password, fingerprint }: Record<string, unknown>): boolean {
  if (type === 'offer' || type === 'answer')
    return matches(USER, user) && matches(PASSWORD, password) && matches(FINGERPRINT, fingerprint);
  if (type !== 'invite') return type === 'hearing' || type === 'deaf';
  return (
    isPort(port) &&
    Array.isArray(addresses) &&
    addresses.length <= MAX_ADDRESSES &&
    addresses.every((address) => matches(IP_ADDRESS, address))
  );
}

export function isPort(value: unknown): boolean {
  return Number.isInteger(value) && (value as number) > 0 && (value as number) < 65536;
}

export function isLoopback(host: string): boolean {
  return /^(?:127(?:\.\d+){3}|\[?::1\]?|(?:.+\.)?localhost)$/.test(host);
}

/**
 * What a client that reached the server as `host` can use of an invitation. A server behind a proxy may know only its
 * loopback address, which elsewhere means the player's own machine.
 */
export function reachableFrom(host: string, { addresses, port }: Endpoint): Endpoint {
  return { addresses: addresses.filter((address) => isLoopback(host) || !isLoopback(address)), port };
}

/** Undefined for anything that isn't a signal. */
export function parseSignal(text: string): Signal | undefined {
  if (text.length > MAX_SIGNAL_BYTES) return undefined;
  try {
    const value = JSON.parse(text) as Record<string, unknown>;
    return isSignal(value) ? (value as Signal) : undefined;
  } catch {
    return undefined;
  }
}

/** From this end's own session description. */
export function credentialsOf(description: string): Credentials {
  const field = (pattern: RegExp): string => pattern.exec(description)![1]!;
  return {
    user: field(/^a=ice-ufrag:(\S+)/m),
    password: field(/^a=ice-pwd:(\S+)/m),
    fingerprint: field(/^a=fingerprint:sha-256 (\S+)/m),
  };
}

/** The other end's session description: the server's answer if it has an `endpoint`, or else a client's offer. */
export function describe({ user, password, fingerprint }: Credentials, endpoint?: Endpoint): string {
  const candidates = endpoint?.addresses.map(
    (address, index) =>
      `a=candidate:${index + 1} 1 UDP ${2122317823 - index * 256} ${address} ${endpoint.port} typ host`,
  );
  return [
    'v=0',
    'o=- 1 0 IN IP4 0.0.0.0',
    's=-',
    't=0 0',
    'a=group:BUNDLE 0',
    'm=application 9 UDP/DTLS/SCTP webrtc-datachannel',
    'c=IN IP4 0.0.0.0',
    'a=mid:0',
    `a=ice-ufrag:${user}`,
    `a=ice-pwd:${password}`,
    `a=fingerprint:sha-256 ${fingerprint}`,
    `a=setup:${endpoint ? 'active' : 'actpass'}`,
    'a=sctp-port:5000',
    ...(candidates ?? []),
    '',
  ].join('\r\n');
}
