import { render, type ComponentChildren } from 'preact';

/** Shows something over `parent`'s window until it calls `close`, and then gives the focus back. */
export function openLayer(parent: Element, content: (close: () => void) => ComponentChildren): () => void {
  const page = parent.ownerDocument;
  const focused = page.activeElement as HTMLElement | null;
  const host = parent.appendChild(page.createElement('div'));
  // So that it takes no cell of its parent's grid.
  host.style.position = 'absolute';
  let isOpen = true;
  const close = (): void => {
    if (!isOpen) return;
    isOpen = false;
    const hadFocus = host.contains(page.activeElement);
    render(null, host);
    host.remove();
    if (hadFocus) focused?.focus({ preventScroll: true });
  };
  render(content(close), host);
  return close;
}
