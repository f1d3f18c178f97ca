import type { Frame, Platform } from '../../features/index.ts';
import type { Ui } from '../ui.ts';
import { DomEditing } from './editing.ts';
import { Mirror } from './mirror.ts';

/** Gives a UI what only the page can: screen readers, text input and the cursor. It lasts as long as the view. */
export function attachPage(ui: Ui, frame: Frame, { canvas }: Platform): void {
  const { signal } = frame;
  const host = document.createElement('div');
  // With no offsets it lies where the canvas after it does, whatever the page around them.
  host.style.cssText = 'position:absolute;overflow:clip;opacity:0;pointer-events:none';
  canvas.before(host);
  const observer = new ResizeObserver(([entry]) => {
    const { width, height } = entry!.contentRect;
    Object.assign(host.style, { width: `${width}px`, height: `${height}px` });
  });
  observer.observe(canvas);

  const { name = '' } = frame.host.project as { name?: string };
  const mirror = new Mirror(ui.semantics, canvas, host, name, signal);
  const editing = (ui.editing = new DomEditing(canvas, host, (id) => mirror.setEdited(id)));
  let cursor = '';
  const afterFrame = (): void => {
    if (signal.aborted) return;
    // Only a change is passed on, so that a game may set a cursor of its own.
    if (ui.cursor !== cursor) canvas.style.cursor = cursor = ui.cursor;
    editing.update();
    mirror.update();
  };
  frame.eachFrame(() => queueMicrotask(afterFrame));
  signal.addEventListener('abort', () => {
    observer.disconnect();
    if (host.matches(':focus-within')) canvas.focus({ preventScroll: true });
    if (cursor) canvas.style.cursor = '';
    host.remove();
  });
}
