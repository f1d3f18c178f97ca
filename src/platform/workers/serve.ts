import { TickwrightError } from '../../core/errors/index.ts';
import { Transferring, type Reply, type Tasks, type WorkerPort } from './protocol.ts';

/** The whole of a worker's program: it answers its pool's requests with these tasks. */
export function serveTasks(port: WorkerPort, tasks: Tasks): void {
  port.listen(async ({ task, input }) => {
    try {
      const result = await tasks[task]!(input as never);
      if (result instanceof Transferring) port.post({ result: result.value }, result.buffers);
      else port.post({ result }, []);
    } catch (thrown) {
      port.post(failureOf(thrown), []);
    }
  });
}

function failureOf(thrown: unknown): Reply {
  if (thrown instanceof TickwrightError) return { mistake: [thrown.code, thrown.problem, thrown.remedy] };
  // A fresh error, since what was thrown may hold something that can't be cloned.
  if (!(thrown instanceof Error)) return { fault: new Error(String(thrown)) };
  return { fault: Object.assign(new Error(thrown.message), { stack: thrown.stack }) };
}
