// The browser may refuse its storage, or hold anything in it. Neither may stop the editor.

export function recall(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(`tickwright.editor.${key}`) ?? 'null') ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(key: string, value: unknown): void {
  try {
    localStorage.setItem(`tickwright.editor.${key}`, JSON.stringify(value));
  } catch {
    // It then lasts as long as the page.
  }
}
