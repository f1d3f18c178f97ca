import type { Devices } from '../../view/devices/index.ts';
import type { KeyEvent, TerminalEvent } from './events.ts';

/** Above the 90 ms between the repeats of macOS's default, and below the time between two quick taps. */
const DEFAULT_HOLD_MS = 120;
/** No keyboard repeats this fast, so strokes that come together were typed ahead, and each is a press. */
const BURST_MS = 5;
/** `WheelEvent.DOM_DELTA_PAGE`, in which a notch is 1. */
const IN_NOTCHES = 2;

/**
 * Gives a terminal's events to the devices that a page feeds too. Most terminals send only strokes, and repeat the
 * last key that went down. So a stroke holds its key until the repeats stop, or another key is struck.
 */
export class DeviceFeed {
  readonly #devices: Devices;
  readonly #holdMs: number;
  #held: { readonly code: string; readonly struckAtMs: number } | undefined;

  constructor(devices: Devices, holdMs: number = DEFAULT_HOLD_MS) {
    this.#devices = devices;
    this.#holdMs = holdMs;
  }

  feed(event: TerminalEvent, nowMs: number): void {
    const { keyboard, mouse } = this.#devices;
    if ('x' in event) {
      if (mouse.isOver) mouse.feedMotion(event.x - mouse.x, event.y - mouse.y);
      mouse.feedPosition(event.x, event.y);
    }
    if (event.kind === 'key') this.#feedKey(event, nowMs);
    else if (event.kind === 'button') mouse.feedButton(event.button, event.down);
    else if (event.kind === 'wheel') mouse.feedWheel(event.across, event.down, IN_NOTCHES);
    else if (event.kind === 'paste')
      for (const key of event.text.replace(/\p{Cc}/gu, ' ')) keyboard.feedDown({ code: '', key });
    else if (event.kind === 'focus' && !event.focused) this.releaseAll();
  }

  /** Call it before each frame. It lets go of a key whose repeats have stopped. */
  expire(nowMs: number): void {
    if (this.#held && nowMs - this.#held.struckAtMs >= this.#holdMs) this.#letGo();
  }

  releaseAll(): void {
    this.#held = undefined;
    this.#devices.releaseAll();
    this.#devices.mouse.isOver = false;
  }

  #feedKey({ key, code, phase, shift, alt, ctrl, meta }: KeyEvent, nowMs: number): void {
    const { keyboard } = this.#devices;
    if (phase === 'release') return keyboard.feedUp(code);
    let repeat = phase === 'repeat';
    if (phase === 'stroke') {
      this.expire(nowMs);
      repeat = this.#held?.code === code && nowMs - this.#held.struckAtMs >= BURST_MS;
      if (!repeat) this.#letGo();
      this.#held = { code, struckAtMs: nowMs };
    }
    keyboard.feedDown({ code, key, repeat, shiftKey: shift, altKey: alt, ctrlKey: ctrl, metaKey: meta });
  }

  #letGo(): void {
    if (this.#held) this.#devices.keyboard.feedUp(this.#held.code);
    this.#held = undefined;
  }
}
