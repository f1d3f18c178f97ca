import { createSocket } from 'node:dgram';
import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { isIPv4, isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';
import type { DatagramService } from '../server-link.ts';
import { MAX_ADDRESSES } from '../signals.ts';
import { loadWebRtc, nodePeer } from './peer.ts';

export interface DatagramPortOptions {
  /** The address that UDP is bound to. Loopback by default. */
  host?: string;
  /** The one UDP port that all clients share. By default, any that is free. */
  port?: number;
  /** Where clients should send datagrams, if not to `host`: the address or name outside a NAT or a container. */
  publicAddress?: string;
  /** The port outside, if it is mapped to another. */
  publicPort?: number;
}

export interface DatagramPort {
  readonly port: number;
  /** For a client whose socket came to this machine's address `reached`. */
  serviceFor(reached: string | undefined): DatagramService;
  close(): void;
}

/** The addon neither says why a port can't be bound, nor which one it got for 0. */
async function tryPort(address: string, port: number): Promise<number> {
  const socket = createSocket(isIPv6(address) ? 'udp6' : 'udp4');
  try {
    await once(socket.bind(port, address), 'listening');
    return socket.address().port;
  } finally {
    await once(socket.close(), 'close');
  }
}

/** The addresses of a port that is bound to all of them, the likeliest first. */
export function addressesOfAll(
  bound: string,
  reached: string | undefined,
  cards = networkInterfaces(),
): string[] {
  const outward = Object.values(cards)
    .flatMap((list) => list ?? [])
    .filter(({ internal }) => !internal)
    .map(({ address }) => address);
  const all = new Set(reached ? [reached.replace(/^::ffff:/, ''), ...outward] : outward);
  return [...all].filter((address) => isIPv4(address) || (bound === '::' && !address.startsWith('fe80:')));
}

export async function openDatagramPort(options: DatagramPortOptions): Promise<DatagramPort> {
  const webRtc = await loadWebRtc();
  const { address: bound } = await lookup(options.host ?? '127.0.0.1');
  const announced = options.publicAddress ? await lookup(options.publicAddress, { all: true }) : undefined;
  const port = await tryPort(bound, options.port ?? 0);
  // It holds the port while no client is connected.
  const holder = new webRtc.IceUdpMuxListener(port, bound);
  const config = {
    iceServers: [],
    bindAddress: bound,
    enableIceUdpMux: true,
    portRangeBegin: port,
    portRangeEnd: port,
  };
  const everywhere = bound === '0.0.0.0' || bound === '::';
  return {
    port,
    serviceFor(reached) {
      const addresses =
        announced?.map(({ address }) => address) ?? (everywhere ? addressesOfAll(bound, reached) : [bound]);
      return {
        endpoint: { addresses: addresses.slice(0, MAX_ADDRESSES), port: options.publicPort ?? port },
        answer: (listener, offer) => nodePeer(webRtc, config, listener, offer),
      };
    },
    close: () => holder.stop(),
  };
}
