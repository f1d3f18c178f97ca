import { generateKeyPairSync, sign, X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import { createServer } from 'node:https';
import { connect } from 'node:net';
import { pipeline } from 'node:stream';
import { onTestFinished } from 'vitest';

/** One value of ASN.1's DER, up to 255 bytes long. */
function der(tag, ...parts) {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
  return Buffer.concat([
    Buffer.from(body.length < 128 ? [tag, body.length] : [tag, 0x81, body.length]),
    body,
  ]);
}

/** A new self-signed certificate for 127.0.0.1, since Node can read one but not make one. */
function certificate() {
  const { publicKey, privateKey } = generateKeyPairSync('ed25519');
  const sequence = (...parts) => der(0x30, ...parts);
  const ed25519 = sequence(der(6, [0x2b, 0x65, 0x70]));
  const name = sequence(der(0x31, sequence(der(6, [0x55, 4, 3]), der(0x0c, 'proxy'))));
  const alternativeName = sequence(der(6, [0x55, 0x1d, 0x11]), der(4, sequence(der(0x87, [127, 0, 0, 1]))));
  const body = sequence(
    der(0xa0, der(2, [2])),
    der(2, [1]),
    ed25519,
    name,
    sequence(der(0x17, '200101000000Z'), der(0x18, '99991231235959Z')),
    name,
    publicKey.export({ type: 'spki', format: 'der' }),
    der(0xa3, sequence(alternativeName)),
  );
  const signed = sequence(body, ed25519, der(3, [0], sign(null, body, privateKey)));
  return {
    cert: new X509Certificate(signed).toString(),
    key: privateKey.export({ type: 'pkcs8', format: 'pem' }),
  };
}

/** Ends TLS on loopback, and passes what lies under `base` to the port that `forwardTo` names, as if from `visitor`. */
export async function tlsProxy(base, visitor) {
  const credentials = certificate();
  const target = { host: '127.0.0.1', port: 0 };
  const forwarded = ({ url, headers }) =>
    url.startsWith(base) && {
      path: url.slice(base.length - 1),
      headers: { ...headers, 'x-forwarded-for': visitor },
    };
  const proxy = createServer(credentials, (incoming, outgoing) => {
    if (!forwarded(incoming)) return void outgoing.writeHead(404).end();
    const onward = request({ ...target, ...forwarded(incoming), method: incoming.method }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(onward.on('error', () => outgoing.destroy()));
  });
  proxy.on('upgrade', (incoming, socket) => {
    if (!forwarded(incoming)) return void socket.destroy();
    const { path, headers } = forwarded(incoming);
    const onward = connect(target);
    const lines = Object.entries(headers).map(([header, value]) => `${header}: ${value}\r\n`);
    onward.write(`GET ${path} HTTP/1.1\r\n${lines.join('')}\r\n`);
    pipeline(socket, onward, socket, () => {});
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => (proxy.closeAllConnections(), void proxy.close()));
  return {
    url: `https://127.0.0.1:${proxy.address().port}${base}`,
    certificate: credentials.cert,
    forwardTo: (port) => void (target.port = port),
  };
}
