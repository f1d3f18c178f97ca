// Loaded into a command before it starts, to tell its processor time, in milliseconds, over all its threads.
import { writeFileSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

function spent() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

if (isMainThread) {
  process.on('message', () => process.send(spent()));
  process.on('exit', () => writeFileSync(process.env.BENCH_CPU_FILE, String(spent())));
}
