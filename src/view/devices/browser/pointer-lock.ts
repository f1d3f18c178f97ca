import type { Mouse } from '../mouse.ts';

export function attachPointerLock(canvas: HTMLCanvasElement, mouse: Mouse, signal: AbortSignal): void {
  const page = canvas.ownerDocument;
  /** Asks the canvas's own root, since the document names only the host of a shadow tree. */
  const isLocked = (): boolean =>
    (canvas.getRootNode() as Document | ShadowRoot).pointerLockElement === canvas;

  function refuse(): void {
    if (mouse.lock === 'pending') mouse.feedLock('refused');
  }

  async function request(): Promise<void> {
    await canvas.requestPointerLock();
  }

  function follow(): void {
    if (!isLocked()) {
      if (mouse.lock === 'locked') mouse.feedLock('free');
    } else if (mouse.lock === 'free') {
      // Granted after the game had changed its mind.
      page.exitPointerLock();
    } else mouse.feedLock('locked');
  }

  // A refusal comes as a rejection, as an event, or on phones as a missing method.
  page.addEventListener('pointerlockerror', refuse, { signal });
  page.addEventListener('pointerlockchange', follow, { signal });
  mouse.lockHandler = (locked) => {
    if (locked) request().catch(refuse);
    else if (isLocked()) page.exitPointerLock();
  };
  signal.addEventListener('abort', () => {
    mouse.releaseLock();
    mouse.lockHandler = undefined;
  });
}
