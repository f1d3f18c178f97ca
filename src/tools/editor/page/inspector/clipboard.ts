/** Serves where the browser keeps the system's clipboard from the page. */
let spare = '';

export function copyText(text: string): void {
  spare = text;
  navigator.clipboard?.writeText(text).catch(() => {});
}

export async function pastedText(): Promise<string> {
  return (await navigator.clipboard?.readText().catch(() => undefined)) || spare;
}
