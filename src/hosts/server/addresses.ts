import { BlockList, isIP, isIPv6 } from 'node:net';
import { refuseOption } from './settings.ts';

/** IP addresses, each alone, as a CIDR range, or as `loopback`. */
export class AddressSet {
  readonly #ranges = new BlockList();

  constructor(ranges: readonly string[]) {
    for (const range of ranges.flatMap((one) => (one === 'loopback' ? ['127.0.0.0/8', '::1'] : one))) {
      const [, address = '', prefix] = /^([^/]+)(?:\/(\d+))?$/.exec(range) ?? [];
      const bits = isIPv6(address) ? 128 : 32;
      if (!isIP(address) || Number(prefix) > bits)
        refuseOption(
          'trustProxy',
          `has "${range}"`,
          'Give IP addresses, ranges such as 10.0.0.0/8, or loopback.',
        );
      this.#ranges.addSubnet(address, Number(prefix ?? bits), familyOf(address));
    }
  }

  has(address: string): boolean {
    return isIP(address) !== 0 && this.#ranges.check(address, familyOf(address));
  }
}

export const LOOPBACK: AddressSet = new AddressSet(['loopback']);

/** Without the port or brackets that some proxies add, or the prefix under which an IPv6 socket shows IPv4. */
export function plainAddress(text: string): string {
  return text
    .trim()
    .replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2')
    .replace(/^::ffff:(?=[\d.]+$)/i, '');
}

/** Whom an address's limits count against. With IPv6, one household has a whole /64. */
export function callerOf(address: string): string {
  if (!isIPv6(address)) return address;
  const [head = [], tail = []] = address.split('::').map((half) => (half ? half.split(':') : []));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill('0'), ...tail];
  return groups
    .slice(0, 4)
    .map((group) => Number.parseInt(group, 16).toString(16))
    .join(':');
}

function familyOf(address: string): 'ipv4' | 'ipv6' {
  return isIPv6(address) ? 'ipv6' : 'ipv4';
}
