import { parentPort, Worker, type WorkerOptions } from 'node:worker_threads';
import { messageOf } from '../../core/errors/index.ts';
import type { WorkerBackEnd, WorkerPort } from './protocol.ts';

/** Threads that run the module `file`. What they print goes to standard error. */
export function nodeWorkers(file: URL | string, options: WorkerOptions = {}): WorkerBackEnd {
  return (onReply, onDeath) => {
    const worker = new Worker(file, { ...options, stdout: true });
    worker.stdout.on('data', (chunk: Buffer) => process.stderr.write(chunk));
    worker.on('message', onReply);
    worker.on('messageerror', (error) => onDeath(messageOf(error)));
    worker.on('error', (error) => onDeath(messageOf(error)));
    worker.on('exit', (code) => onDeath(`it exited with code ${code}`));
    return {
      post: (request, transfer) => worker.postMessage(request, transfer),
      stop: () => worker.terminate(),
    };
  };
}

/** For `serveTasks`, inside such a thread. */
export function nodePort(): WorkerPort {
  return {
    listen: (onRequest) => void parentPort!.on('message', onRequest),
    post: (reply, transfer) => parentPort!.postMessage(reply, transfer),
  };
}
