import type { Devices } from '../devices.ts';
import { attachKeys } from './keys.ts';
import { attachPointerLock } from './pointer-lock.ts';
import { attachPointers } from './pointers.ts';

export interface AttachOptions {
  /** The game is the whole page, so it takes the focus whenever nothing else has it. */
  readonly fullPage?: boolean;
}

export interface AttachedDevices {
  /** Call first in every frame, paused or not. It polls the pads and calls `devices.beginFrame`. */
  beginFrame(): void;
  /** Removes every listener, releases everything and puts the canvas back as it was. */
  dispose(): void;
}

/** The canvas that the pads go to is noted on the document, since each game may bring its own engine. */
const PAD_OWNER = Symbol.for('tickwright.padOwner');

/** Asking costs about 2% of a light frame, even with no pad there. */
const FRAMES_BETWEEN_EMPTY_POLLS = 7;

/** Feeds `devices` with what happens on one canvas. */
export function attachDevices(
  canvas: HTMLCanvasElement,
  devices: Devices,
  { fullPage = false }: AttachOptions = {},
): AttachedDevices {
  const page: Document & { [PAD_OWNER]?: HTMLCanvasElement } = canvas.ownerDocument;
  const lifetime = new AbortController();
  const { signal } = lifetime;
  const hadTabIndex = canvas.hasAttribute('tabindex');
  const { touchAction } = canvas.style;
  if (!hadTabIndex) canvas.tabIndex = 0;
  canvas.style.touchAction = 'none';

  canvas.addEventListener('focus', () => (page[PAD_OWNER] = canvas), { signal });
  // The canvas also blurs when its window does.
  canvas.addEventListener('blur', () => devices.releaseAll(), { signal });
  page.addEventListener('visibilitychange', () => page.hidden && devices.releaseAll(), { signal });
  let framesToPoll = 0;
  addEventListener('gamepadconnected', () => (framesToPoll = 0), { signal });
  attachKeys(canvas, devices, fullPage, signal);
  attachPointers(canvas, devices, signal);
  attachPointerLock(canvas, devices.mouse, signal);
  if (fullPage && page.activeElement === page.body) canvas.focus({ preventScroll: true });

  return {
    beginFrame() {
      if (signal.aborted) return;
      page[PAD_OWNER] ??= canvas;
      if (framesToPoll-- <= 0) {
        const pads = readPads();
        framesToPoll = pads.some(Boolean) ? 0 : FRAMES_BETWEEN_EMPTY_POLLS;
        devices.feedPads(pads, page[PAD_OWNER] === canvas && page.hasFocus());
      }
      devices.beginFrame();
    },
    dispose() {
      if (signal.aborted) return;
      lifetime.abort();
      devices.releaseAll();
      if (page[PAD_OWNER] === canvas) delete page[PAD_OWNER];
      if (!hadTabIndex) canvas.removeAttribute('tabindex');
      canvas.style.touchAction = touchAction;
    },
  };
}

function readPads(): (Gamepad | null)[] {
  try {
    return navigator.getGamepads();
  } catch {
    // An insecure page may lack the method, and an embedding page's policy may forbid it.
    return [];
  }
}
