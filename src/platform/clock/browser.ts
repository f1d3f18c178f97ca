import { systemClock, type Clock } from './clock.ts';

const TIMER_SCRIPT = 'onmessage=({data:[id,ms]})=>setTimeout(()=>postMessage(id),ms)';
/** How long the worker outlives its last timer, in ms. */
const LINGER_MS = 1000;

/**
 * A clock that keeps its pace in a hidden tab, where a page's timers slow to one a second and a worker's don't.
 * The worker exists only while it is needed. Under a content policy without `worker-src blob:`, the page's
 * timers carry on alone.
 */
export function browserClock(): Clock {
  const timers = new Map<number, { at: number; fire: () => void }>();
  let lastId = 0;
  let worker: Worker | undefined;
  let forbidden = false;
  let cancelRetiring: (() => void) | undefined;

  function startWorker(): void {
    const address = URL.createObjectURL(new Blob([TIMER_SCRIPT], { type: 'text/javascript' }));
    try {
      worker = new Worker(address);
      worker.addEventListener('message', ({ data }: MessageEvent<number>) => timers.get(data)?.fire());
      worker.addEventListener('error', () => (forbidden = true));
    } catch {
      forbidden = true;
    }
    URL.revokeObjectURL(address);
  }

  function giveToWorker(id: number, at: number): void {
    if (!document.hidden || forbidden) return;
    if (!worker) startWorker();
    worker?.postMessage([id, Math.ceil(at - systemClock.now())], []);
    cancelRetiring ??= systemClock.after(LINGER_MS, retire);
  }

  function retire(): void {
    if (document.hidden && timers.size > 0) {
      cancelRetiring = systemClock.after(LINGER_MS, retire);
      return;
    }
    worker?.terminate();
    worker = cancelRetiring = undefined;
  }

  function onVisibilityChange(): void {
    for (const [id, { at }] of timers) giveToWorker(id, at);
  }

  return {
    now: systemClock.now,
    after(delayMs, callback) {
      const id = ++lastId;
      const at = systemClock.now() + delayMs;
      const cancelPageTimer = systemClock.after(delayMs, fire);
      function cancel(): void {
        cancelPageTimer();
        timers.delete(id);
        if (timers.size === 0) document.removeEventListener('visibilitychange', onVisibilityChange);
      }
      // Whichever of the page and the worker comes first.
      function fire(): void {
        cancel();
        callback();
      }
      timers.set(id, { at, fire });
      document.addEventListener('visibilitychange', onVisibilityChange);
      giveToWorker(id, at);
      return cancel;
    },
  };
}
