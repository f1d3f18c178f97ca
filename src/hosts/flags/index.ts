// Apart from the server, so that the command line can show its help without loading the engine.

import { InvalidArgumentError, Option, type Command } from 'commander';

/** What an operator may set on the command line, over the game's own options. */
export interface ServerFlags {
  readonly host?: string;
  readonly port?: number;
  readonly publicUrl?: string;
  readonly origin?: string[];
  readonly trustProxy?: string[];
  readonly udpPort?: number;
  readonly udpAddress?: string;
  readonly datagrams?: boolean;
  readonly recordings?: string | false;
  readonly logLevel?: 'debug' | 'info' | 'warn' | 'error' | 'silent';
}

/** Declares the flags that `serve` and a built server share. */
export function addServerFlags(command: Command): Command {
  const option = (flags: string, description: string, variable: string): Option =>
    new Option(flags, description).env(variable).argParser(text);
  const options = [
    option('--port <n>', 'the port for HTTP (default: 7460; 0 takes any)', 'PORT').argParser(port),
    option(
      '--host <address>',
      'where to listen (default: 127.0.0.1; 0.0.0.0 lets others in)',
      'TICKWRIGHT_HOST',
    ),
    option('--public-url <url>', 'the address that players use, behind a proxy', 'TICKWRIGHT_PUBLIC_URL'),
    option(
      '--trust-proxy <addresses>',
      'proxies whose X-Forwarded-For is believed',
      'TICKWRIGHT_TRUST_PROXY',
    ).argParser(texts),
    option('--origin <origins>', 'other sites whose pages may join', 'TICKWRIGHT_ORIGIN').argParser(texts),
    option('--udp-port <n>', 'the port for datagrams (default: as --port)', 'TICKWRIGHT_UDP_PORT').argParser(
      port,
    ),
    option(
      '--udp-address <address>',
      'where clients send datagrams, outside a NAT',
      'TICKWRIGHT_UDP_ADDRESS',
    ),
    new Option('--no-datagrams', 'play over WebSockets alone'),
    option('--recordings <dir>', 'where matches are recorded', 'TICKWRIGHT_RECORDINGS'),
    new Option('--no-recordings', 'record nothing'),
    option('--log-level <level>', 'the least that is logged', 'TICKWRIGHT_LOG_LEVEL').choices([
      'debug',
      'info',
      'warn',
      'error',
      'silent',
    ]),
  ];
  for (const one of options) command.addOption(one);
  return command;
}

/** An unset shell variable gives empty text, and an empty host would mean every address. */
function text(given: string): string {
  if (given.trim() !== '') return given;
  throw new InvalidArgumentError('Give a value.');
}

function texts(given: string, earlier: string[] = []): string[] {
  return [...earlier, ...given.split(',').map((one) => text(one.trim()))];
}

function port(given: string): number {
  if (/^\d+$/.test(given) && Number(given) <= 65_535) return Number(given);
  throw new InvalidArgumentError('Give a whole number from 0 to 65535.');
}
