import type { AudioBackend, Output, Strip } from '../output.ts';
import { Rack } from './effects.ts';
import { gainOf } from './nodes.ts';
import { WebStrip, type Desk } from './strip.ts';

/** The events in which some browser lets sound start. */
const GESTURES = ['pointerdown', 'pointerup', 'touchend', 'keydown', 'click'];
/** The rates at which every browser will decode. */
const [MIN_RATE, MAX_RATE] = [8000, 96_000];
const LIMITER = { kind: 'compressor', threshold: -2, ratio: 20, attack: 0.001, release: 0.1 } as const;

/** What is used of the browser. */
export interface WebParts {
  readonly page: EventTarget & { readonly hidden: boolean };
  makeContext(): AudioContext;
  makeDecoder(sampleRate: number): BaseAudioContext;
  makeElement(): HTMLAudioElement;
  /** A pad's button is a gesture that has no event. */
  isInGesture(): boolean;
}

class WebOutput implements Output {
  readonly master: Strip;
  onChange: (() => void) | undefined;
  readonly #parts: WebParts;
  readonly #desk: Desk;
  readonly #lifetime = new AbortController();
  #wasInGesture = false;

  constructor(parts: WebParts) {
    const context = parts.makeContext();
    const { signal } = this.#lifetime;
    const limiter = gainOf(context);
    new Rack(limiter, context.destination).set([LIMITER], false);
    this.#parts = parts;
    this.#desk = { context, streams: new Set(), makeElement: parts.makeElement, isLive: false };
    this.master = new WebStrip(this.#desk, limiter);
    context.addEventListener('statechange', this.#notice, { signal });
    for (const type of [...GESTURES, 'visibilitychange'])
      parts.page.addEventListener(type, this.#notice, { signal, capture: true, passive: true });
  }

  get now(): number {
    return this.#desk.context.currentTime;
  }

  get isRunning(): boolean {
    return this.#desk.context.state === 'running';
  }

  get isHidden(): boolean {
    return this.#parts.page.hidden;
  }

  poll(): void {
    const isInGesture = !this.isRunning && this.#parts.isInGesture();
    if (isInGesture && !this.#wasInGesture) this.#notice();
    this.#wasInGesture = isInGesture;
  }

  resume(): void {
    this.#desk.context.resume().catch(ignore);
  }

  suspend(): void {
    this.#desk.context.suspend().catch(ignore);
  }

  close(when: number): void {
    const { context, streams } = this.#desk;
    const finish = (): void => {
      for (const stream of streams) stream.dispose();
      streams.clear();
      context.close().catch(ignore);
    };
    this.#lifetime.abort();
    // Not on the audio clock, which may stop at any time.
    if (this.isRunning && this.#desk.isLive) setTimeout(finish, (when - this.now) * 1000 + 50);
    else finish();
  }

  readonly #notice = (): void => {
    this.onChange?.();
    for (const stream of this.#desk.streams) stream.follow();
  };
}

function ignore(): void {}

export function webBackend(parts: WebParts): AudioBackend {
  return {
    // At the file's own rate, since resampling would blur the samples on which a loop meets itself.
    decode: (bytes, { sampleRate }) =>
      parts
        .makeDecoder(Math.min(Math.max(sampleRate, MIN_RATE), MAX_RATE))
        .decodeAudioData(bytes.slice().buffer),
    open: () => new WebOutput(parts),
  };
}

export function browserBackend(): AudioBackend {
  return webBackend({
    page: document,
    makeContext: () => new AudioContext(),
    makeDecoder: (sampleRate) => new OfflineAudioContext(1, 1, sampleRate),
    makeElement: () => new Audio(),
    isInGesture: () => navigator.userActivation?.isActive === true,
  });
}
