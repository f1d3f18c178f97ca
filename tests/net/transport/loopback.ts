import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished, vi } from 'vitest';
import { LinkServer } from '../../../src/net/transport/node/index.ts';

export const until = (holds) => vi.waitUntil(holds, { timeout: 20_000, interval: 10 });

export async function bindUdp(onMessage) {
  const socket = createSocket('udp4', onMessage);
  await once(socket.bind(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void socket.close());
  return socket;
}

/**
 * A server whose links echo, behind a UDP relay for one client, which stands for a NAT and its firewall.
 * `path.up` and `path.down` are the longest datagram that passes each way, and `path.longest` the longest seen.
 */
export async function echoServer({ relayed = true, ...options } = {}) {
  const path = { up: Infinity, down: Infinity, longest: 0 };
  let clientPort;
  const relay = await bindUdp((bytes, from) => {
    const down = from.port === links.port;
    if (!down) clientPort = from.port;
    path.longest = Math.max(path.longest, bytes.length);
    if (bytes.length <= (down ? path.down : path.up))
      relay.send(bytes, down ? clientPort : links.port, '127.0.0.1');
  });
  const outside = relayed ? { publicAddress: '127.0.0.1', publicPort: relay.address().port } : {};
  const links = await LinkServer.open({ ...outside, ...options });
  const accepted = [];
  const http = createServer().on('upgrade', async (...upgrade) => {
    const link = await links.accept(...upgrade);
    if (!link) return;
    link.onMessage = (bytes) => link.send(bytes);
    accepted.push(link);
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => Promise.all([links.close(), once(http.close(), 'close')]));
  return { url: `http://127.0.0.1:${http.address().port}/`, links, accepted, path };
}
