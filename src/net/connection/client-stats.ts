import type { Predictor } from '../prediction/index.ts';
import type { LinkKind } from '../transport/index.ts';

/** A client's figures at one moment, with those of its prediction. Counts are totals since it first joined. */
export interface ClientStats extends Readonly<Predictor['stats']> {
  readonly link: LinkKind;
  readonly roundTripMs: number;
  readonly jitterMs: number;
  /** The share of recent packets that were lost. */
  readonly loss: number;
  readonly bytesIn: number;
  readonly bytesOut: number;
  /** How far the client's own tick is ahead of the others that it shows. */
  readonly behindMs: number;
  /** How far its tick is ahead of the server's, as it hears it. */
  readonly leadTicks: number;
  /** The share by which its clock is running fast, from −0.05 to 0.05. */
  readonly bend: number;
  /** How often the clock was too far out to be bent, and was set. */
  readonly clockSets: number;
  /** Events that grew too old while it ran no ticks. */
  readonly eventsDropped: number;
}
