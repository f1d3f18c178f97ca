import { MOUSE_BUTTONS, type MouseControl } from '../controls.ts';
import type { Devices } from '../devices.ts';

/** Uses pointer events alone, so the mouse events that follow a touch are never heard. A pen is a mouse. */
export function attachPointers(canvas: HTMLCanvasElement, devices: Devices, signal: AbortSignal): void {
  const { mouse, touch } = devices;
  let isTouch = false;

  function on<Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ): void {
    canvas.addEventListener(type, listener, { signal, passive: false });
  }

  /** A second button arrives as a move, and a release may have gone to a menu, so every event is read whole. */
  function readMouse(event: PointerEvent): void {
    if (mouse.lock !== 'locked') mouse.feedPosition(event.offsetX, event.offsetY);
    MOUSE_BUTTONS.forEach((button, bit) => {
      if (!(event.buttons & (1 << bit))) mouse.feedButton(button, false);
      // One that was pressed elsewhere and dragged here is no press.
      else if (button === buttonOf(event)) mouse.feedButton(button, true);
    });
  }

  function preventIfBound(event: MouseEvent): void {
    const button = buttonOf(event);
    if (button && devices.claims(button)) event.preventDefault();
  }

  on('pointerdown', (event) => {
    canvas.focus({ preventScroll: true });
    // Capture throws under pointer lock, and for an event made by a script.
    if (event.isTrusted && !canvas.ownerDocument.pointerLockElement)
      canvas.setPointerCapture(event.pointerId);
    isTouch = event.pointerType === 'touch';
    if (!isTouch) return readMouse(event);
    // Spares the page the emulated mouse events too.
    event.preventDefault();
    const side = event.offsetX < canvas.clientWidth / 2 ? 'left' : 'right';
    touch.feedStart(event.pointerId, event.offsetX, event.offsetY, side);
  });
  on('pointermove', (event) => {
    if (event.pointerType === 'touch') return touch.feedMove(event.pointerId, event.offsetX, event.offsetY);
    mouse.feedMotion(event.movementX, event.movementY);
    readMouse(event);
  });
  on('pointerup', (event) =>
    event.pointerType === 'touch' ? touch.feedEnd(event.pointerId) : readMouse(event),
  );
  on('pointerleave', (event) => (mouse.isOver &&= event.pointerType === 'touch'));
  on('pointercancel', (event) => {
    if (event.pointerType === 'touch') touch.feedEnd(event.pointerId, true);
    else mouse.releaseAll();
  });

  // The middle button scrolls as it goes down, and the side buttons navigate as they come up.
  on('mousedown', preventIfBound);
  on('mouseup', preventIfBound);
  on('contextmenu', (event) => {
    // A long press asks for the menu too.
    if (isTouch || devices.claims('mouseRight')) event.preventDefault();
  });
  on('wheel', (event) => {
    // With Ctrl, and as a pinch, the wheel is the browser's zoom.
    if (event.ctrlKey || event.metaKey) return;
    // Firefox changes its unit according to whether the mode is read before the deltas.
    const { deltaMode, deltaX, deltaY } = event;
    const across = deltaX < 0 ? 'wheelLeft' : 'wheelRight';
    const along = deltaY < 0 ? 'wheelUp' : 'wheelDown';
    if (devices.claims(Math.abs(deltaX) > Math.abs(deltaY) ? across : along)) event.preventDefault();
    mouse.feedWheel(deltaX, deltaY, deltaMode);
  });
}

/** The button that changed. `button` and `buttons` disagree on the order of middle and right. */
function buttonOf({ button }: MouseEvent): MouseControl | undefined {
  return MOUSE_BUTTONS[button === 1 || button === 2 ? 3 - button : button];
}
