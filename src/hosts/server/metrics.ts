import type { RoomStats } from '../../net/connection/index.ts';
import { Histogram, metric, Tally } from './prometheus.ts';

/** The running totals of rooms, by the name of their metric. */
const TOTALS = [
  ['bytesOut', 'sent_bytes_total', 'Bytes sent to clients, without the headers of UDP and below.'],
  ['bytesIn', 'received_bytes_total', 'Bytes received from clients.'],
  ['packetsOut', 'sent_packets_total', 'Packets sent to clients.'],
  ['packetsIn', 'received_packets_total', 'Packets received from clients.'],
  ['malformed', 'malformed_packets_total', 'Packets that were dropped as invalid.'],
  ['packetsLost', 'lost_packets_total', 'Packets that no client acknowledged.'],
  ['inputs', 'inputs_total', 'Ticks of input that were due from players.'],
  ['starved', 'starved_inputs_total', 'Those that had not arrived in time.'],
] as const satisfies readonly (readonly [keyof RoomStats, string, string])[];

export interface Gauges {
  readonly rooms: readonly RoomStats[];
  readonly links: { readonly sockets: number; readonly datagrams: number };
  readonly tickets: number;
  readonly recordedBytes: number;
  readonly isDraining: boolean;
}

/** What a server counts. Nothing in it names a room or a player. */
export class Metrics {
  readonly joins: Tally = new Tally();
  readonly refusals: Tally = new Tally();
  readonly roomsClosed: Tally = new Tally();
  readonly tickSeconds: Histogram = new Histogram([0.0005, 0.001, 0.002, 0.004, 0.008, 0.016, 0.033, 0.1]);
  skippedTicks = 0;
  /** What closed rooms had counted, so that no total ever falls. */
  readonly #retired = TOTALS.map(() => 0);

  retire(stats: RoomStats, reason: string): void {
    this.roomsClosed.add(reason);
    TOTALS.forEach(([key], i) => (this.#retired[i]! += stats[key]));
  }

  text({ rooms, links, tickets, recordedBytes, isDraining }: Gauges): string {
    const sum = (key: keyof RoomStats): number => rooms.reduce((total, stats) => total + stats[key], 0);
    const ours: Parameters<typeof metric>[] = [
      ['rooms', 'Open rooms.', rooms.length],
      ['players', 'Seats that are taken, or kept for a player who may come back.', sum('players')],
      ['spectators', 'Spectators.', sum('spectators')],
      [
        'links',
        'Open links.',
        ['kind', Object.entries({ datagram: links.datagrams, socket: links.sockets })],
      ],
      ['tickets', 'Tickets that await their link.', tickets],
      ['draining', 'Whether the server is shutting down.', Number(isDraining)],
      ['recordings_bytes', 'The size of the recordings on disk.', recordedBytes],
      ['joins_total', 'Seats given.', ['kind', this.joins]],
      ['refusals_total', 'Requests refused.', ['reason', this.refusals]],
      ['rooms_closed_total', 'Rooms closed.', ['reason', this.roomsClosed]],
      ['tick_seconds', 'The time that one tick of all rooms took.', this.tickSeconds],
      ['skipped_ticks_total', 'Ticks given up because the process fell behind.', this.skippedTicks],
      ...TOTALS.map(([key, name, help], i): Parameters<typeof metric> => [
        name,
        help,
        this.#retired[i]! + sum(key),
      ]),
    ];
    const { user, system } = process.cpuUsage();
    return [
      ...ours.map(([name, help, samples]) => metric(`tickwright_${name}`, help, samples)),
      metric('process_cpu_seconds_total', 'User and system CPU time.', (user + system) / 1e6),
      metric('process_resident_memory_bytes', 'Resident memory.', process.memoryUsage.rss()),
    ].join('');
  }
}
