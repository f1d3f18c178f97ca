import { RedisDriver } from '@colyseus/redis-driver';
import { RedisPresence } from '@colyseus/redis-presence';
import type { Log } from '../../../core/log/index.ts';
import { within } from '../deadline.ts';
import { refuseOption } from '../settings.ts';

const SECRET_KEY = 'tickwright:secret';

/** Colyseus's presence and driver, on one Redis server. */
export class Redis extends RedisPresence {
  /** Without the password, so that it can be logged. */
  readonly place: string;
  readonly driver: RedisDriver;

  constructor(address: string, log: Log) {
    if (!isRedisAddress(address)) {
      const remedy =
        'Give one such as redis://:password@127.0.0.1:6379/0, with the password percent-encoded.';
      refuseOption('redis', "is not a Redis server's address", remedy);
    }
    const { protocol, host, hostname, port, username, password, pathname } = new URL(address);
    super({
      host: hostname.replace(/^\[|\]$/g, ''),
      port: Number(port || 6379),
      username: decodeURIComponent(username) || undefined,
      password: decodeURIComponent(password) || undefined,
      db: Number(pathname.slice(1)),
      tls: protocol === 'rediss:' ? {} : undefined,
      // Commands wait out an outage. Colyseus awaits only some, and one that failed would end the process.
      maxRetriesPerRequest: null,
    });
    this.place = host;
    this.driver = new RedisDriver(this.pub);
    for (const client of [this.pub, this.sub]) client.removeAllListeners('error').on('error', () => {});
    this.pub.on('ready', () => log.info('Redis connected', { redis: host }));
    // An error's own fields may hold the command that failed, and so the password.
    this.pub.on('error', ({ message }: Error) => log.warnOnce(`Redis: ${message}`, { redis: host }));
  }

  /** The first process to ask decides for all. */
  async agreeOn(secret: string): Promise<string> {
    await this.pub.set(SECRET_KEY, secret, 'NX');
    return (await this.pub.get(SECRET_KEY)) ?? secret;
  }

  /** Calls back each time that the server is reached again. */
  onReturn(listener: () => void): void {
    this.pub.on('ready', listener);
  }

  get isUp(): boolean {
    return this.pub.status === 'ready' && this.sub.status === 'ready';
  }

  /** Lets what was asked finish. Unlike `shutdown`, it doesn't wait for ever on a server that is down. */
  async part(patienceMs: number): Promise<void> {
    await within(patienceMs, Promise.allSettled([this.pub.ping(), this.sub.ping()]), () => {});
    this.hangUp();
  }

  hangUp(): void {
    this.pub.disconnect();
    this.sub.disconnect();
  }
}

function isRedisAddress(address: string): boolean {
  try {
    decodeURIComponent(address);
    return /^rediss?:\/\//.test(address) && /^\/?\d*$/.test(new URL(address).pathname);
  } catch {
    return false;
  }
}
