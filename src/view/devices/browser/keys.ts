import { isKey } from '../../../sim/input/index.ts';
import type { Devices } from '../devices.ts';

/** Listens on the canvas, so that keys meant for another game or for a text field never arrive. */
export function attachKeys(
  canvas: HTMLCanvasElement,
  devices: Devices,
  fullPage: boolean,
  signal: AbortSignal,
): void {
  const page = canvas.ownerDocument;

  function onKeyDown(event: KeyboardEvent): void {
    const { code, key, repeat, shiftKey, ctrlKey, altKey, metaKey, isComposing } = event;
    const altGraph = event.getModifierState('AltGraph');
    // Asked first, since the press may end a rebind, and with it the claim.
    const bound = isKey(code) && devices.claims(code) && !ctrlKey && !metaKey;
    const text = devices.keyboard.feedDown({
      code,
      key,
      repeat,
      shiftKey,
      ctrlKey,
      altKey,
      metaKey,
      isComposing,
      altGraph,
    });
    if (bound || (text && devices.claims('text'))) event.preventDefault();
  }

  canvas.addEventListener('keydown', (event) => event.target === canvas && onKeyDown(event), { signal });
  canvas.addEventListener('keyup', (event) => devices.keyboard.feedUp(event.code), { signal });
  if (!fullPage) return;
  // Focus falls to the body when a menu's element is removed, or the player clicks beside the canvas.
  page.addEventListener(
    'keydown',
    (event) => {
      if (event.target !== page.body || event.code === 'Tab') return;
      canvas.focus({ preventScroll: true });
      onKeyDown(event);
    },
    { signal },
  );
}
