import type { Stream, StreamRequest } from '../output.ts';

/** A media element, which decodes only a little ahead of what it plays. */
export class WebStream implements Stream {
  readonly node: AudioNode;
  isStarted = false;
  readonly #element: HTMLAudioElement;
  readonly #context: AudioContext;

  constructor(context: AudioContext, element: HTMLAudioElement, { address, from, loops }: StreamRequest) {
    this.#context = context;
    this.#element = element;
    // Without it, a file from another origin would be silent in Web Audio.
    element.crossOrigin = 'anonymous';
    element.preservesPitch = false;
    element.loop = loops;
    element.src = address;
    element.currentTime = from;
    element.addEventListener('playing', () => (this.isStarted = true));
    this.node = context.createMediaElementSource(element);
  }

  get position(): number {
    return this.#element.currentTime;
  }

  set position(position: number) {
    this.#element.currentTime = position;
    this.follow();
  }

  get isEnded(): boolean {
    return this.#element.ended;
  }

  get failure(): string | undefined {
    const { error } = this.#element;
    return error ? error.message || `media error ${error.code}` : undefined;
  }

  setRate(rate: number): void {
    this.#element.playbackRate = this.#element.defaultPlaybackRate = rate;
  }

  /** An element has its own clock, and its own need of a gesture. A refusal is tried again at the next one. */
  follow(): void {
    const element = this.#element;
    if (this.#context.state !== 'running') element.pause();
    else if (element.paused && !element.ended) element.play().catch(() => undefined);
  }

  dispose(): void {
    this.#element.pause();
    this.#element.removeAttribute('src');
    this.#element.load();
    this.node.disconnect();
  }
}
