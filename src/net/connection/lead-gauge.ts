const SPAN_SECONDS = 0.5;
const SPANS = 16;
/** It takes this many spans to show that a lead is too long. */
const RECENT_SPANS = 4;
/** Above what was needed: ticks, and a share of the spread in needs, since a wide one has a long tail. */
const MARGIN = 0.5;
const MARGIN_SHARE = 0.2;
/** In ticks. A need is known only to within one, so a lead that has less than this to spare is left alone. */
const SPARE = 1.25;
/** In ticks. A frame that is just in time needs the lead that it had, which is never quite the advised one. */
const WOBBLE = 0.25;
/** When all the recent spans needed this much less than the lead, the link has changed, and the older say nothing of it. */
const CHANGE_SECONDS = 0.1;
/** The most that a lead exceeds what the promptest input needs. Outages aren't worth covering. */
const COVER_SECONDS = 0.25;

/**
 * Works out how far ahead a client must run for its input to be in time. Each sample is the lead that would just have
 * sufficed for one frame. That doesn't depend on the lead which the client had, so no loop is closed, and no delay can
 * make it swing. The answer is the second worst of the last spans: it covers jitter and loss, and ignores a lone hitch.
 */
export class LeadGauge {
  /** In ticks. Undefined until a frame has arrived. */
  lead: number | undefined;
  readonly #tickRate: number;
  /** The least and the greatest need in each, the newest last. */
  #spans: { best: number; worst: number }[] = [];
  #spanEnd = -Infinity;

  constructor(tickRate: number) {
    this.#tickRate = tickRate;
  }

  /** A frame that was sent with a lead of `had` has arrived, with `spare` ticks in hand. */
  note(had: number, spare: number, tick: number): void {
    const need = had - spare;
    const span = this.#spans.at(-1);
    this.lead ??= had;
    if (!span || tick >= this.#spanEnd) {
      this.#spanEnd = tick + SPAN_SECONDS * this.#tickRate;
      if (this.#spans.push({ best: need, worst: need }) > SPANS) this.#spans.shift();
    } else if (need > span.worst) span.worst = need;
    else return void (span.best = Math.min(span.best, need));
    this.lead = this.#advise(this.lead);
  }

  #advise(lead: number): number {
    const recent = this.#spans.slice(-RECENT_SPANS);
    const isSure = recent.length === RECENT_SPANS;
    if (recent.every(({ worst }) => worst + CHANGE_SECONDS * this.#tickRate < lead)) this.#spans = recent;
    const ranked = this.#spans.map(({ worst }) => worst).sort((a, b) => b - a);
    const best = Math.min(...recent.slice(-2).map((span) => span.best));
    const needed = Math.min(ranked[isSure ? 1 : 0]!, best + COVER_SECONDS * this.#tickRate);
    const enough = needed + MARGIN_SHARE * Math.max(needed - best - 1, 0);
    return enough > lead + WOBBLE || (isSure && enough + MARGIN + SPARE < lead) ? enough + MARGIN : lead;
  }
}
