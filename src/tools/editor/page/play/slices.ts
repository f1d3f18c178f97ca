/** Long enough to get on, and short enough that the page still answers. */
const SLICE_MS = 30;

/** Says whether there is time left of so many milliseconds. */
export function within(ms: number): () => boolean {
  const end = performance.now() + ms;
  return () => performance.now() < end;
}

/** Calls `work` until it says that it is done, with pauses for the page. */
export async function inSlices(
  work: (mayGoOn: () => boolean) => boolean,
  signal: AbortSignal,
): Promise<void> {
  while (!signal.aborted && !work(within(SLICE_MS))) await new Promise((resume) => setTimeout(resume));
}
