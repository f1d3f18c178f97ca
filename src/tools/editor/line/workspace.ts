import { Replica } from '../../authoring/index.ts';
import type { ServerLine } from './server-line.ts';

/** The page's copy of the server's workspace, and when it has first caught up. It does so again after a lost line. */
export function connectWorkspace(server: ServerLine): { replica: Replica; ready: Promise<void> } {
  // What is lost with the line is sent again by `connect`.
  const replica = new Replica(
    (message) => void server.call('workspace.send', message).catch(() => undefined),
  );
  server.on('workspace.receive', (message) => replica.receive(message));
  const ready = new Promise<void>((resolve, reject) =>
    server.onStatus((connected) => connected && replica.connect().then(resolve, reject)),
  );
  return { replica, ready };
}
