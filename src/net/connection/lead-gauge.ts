const SPAN_SECONDS = 0.5;
const SPANS = 16;
/** In ticks, above what was needed. */
const MARGIN = 0.5;
/** In ticks. A need is known only to within one, so a lead that has less than this to spare is left alone. */
const SPARE = 1.75;

/**
 * Works out how far ahead a client must run for its input to be in time. Each sample is the lead that would just have
 * sufficed for one frame. That doesn't depend on the lead which the client had, so no loop is closed, and no delay can
 * make it swing. The answer is the second worst of the recent spans: it covers jitter and loss, and ignores a lone hitch.
 */
export class LeadGauge {
  /** In ticks. Undefined until a frame has arrived. */
  lead: number | undefined;
  readonly #spanTicks: number;
  /** The worst need in each span, the newest last. */
  readonly #worst: number[] = [];
  #spanEnd = -Infinity;

  constructor(tickRate: number) {
    this.#spanTicks = SPAN_SECONDS * tickRate;
  }

  note(need: number, tick: number): void {
    const worst = this.#worst;
    if (tick >= this.#spanEnd) {
      this.#spanEnd = tick + this.#spanTicks;
      if (worst.push(need) > SPANS) worst.shift();
    } else if (need > worst.at(-1)!) worst[worst.length - 1] = need;
    else return;
    const ranked = worst.slice().sort((a, b) => b - a);
    const needed = ranked[1] ?? ranked[0]!;
    if (this.lead === undefined || needed > this.lead || needed + SPARE < this.lead)
      this.lead = needed + MARGIN;
  }
}
