import type { Request, Tasks, WorkerBackEnd } from './protocol.ts';
import { serveTasks } from './serve.ts';

/** Runs tasks on the caller's thread, cloning as real workers do. A stopped task runs on, unheard. */
export function memoryWorkers(tasks: Tasks): WorkerBackEnd {
  return (onReply) => {
    let serve: ((request: Request) => void) | undefined;
    const send = <Message>(
      message: Message,
      transfer: readonly ArrayBuffer[],
      to: (it: Message) => void,
    ): void => {
      const copy = structuredClone(message, { transfer: [...transfer] });
      queueMicrotask(() => serve && to(copy));
    };
    serveTasks(
      {
        listen: (onRequest) => void (serve = onRequest),
        post: (reply, transfer) => send(reply, transfer, onReply),
      },
      tasks,
    );
    return {
      post: (request, transfer) => send(request, transfer, serve!),
      stop: () => void (serve = undefined),
    };
  };
}
