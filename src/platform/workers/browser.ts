import type { Reply, Request, WorkerBackEnd, WorkerPort } from './protocol.ts';

/** Workers that run the bundle at `address`. They are classic, since a page opened from disk can't start a module. */
export function browserWorkers(address: URL | string): WorkerBackEnd {
  return (onReply, onDeath) => {
    const worker = new Worker(address);
    worker.addEventListener('message', ({ data }: MessageEvent<Reply>) => onReply(data));
    worker.addEventListener('messageerror', () => onDeath("its reply couldn't be read"));
    worker.addEventListener('error', (event) => {
      // The job reports it, so the page needn't.
      event.preventDefault();
      onDeath(event.message || `${String(address)} didn't load`);
    });
    return {
      post: (request, transfer) => worker.postMessage(request, [...transfer]),
      stop: () => worker.terminate(),
    };
  };
}

/** For `serveTasks`, inside such a worker. */
export function browserPort(): WorkerPort {
  // These end a thread in Node, and a page would never hear of them.
  self.addEventListener('unhandledrejection', (event) => {
    event.preventDefault();
    reportError(event.reason);
  });
  self.close = () => reportError(new Error('it closed itself'));
  return {
    listen: (onRequest) =>
      self.addEventListener('message', ({ data }: MessageEvent<Request>) => onRequest(data)),
    post: (reply, transfer) => self.postMessage(reply, { transfer: [...transfer] }),
  };
}
