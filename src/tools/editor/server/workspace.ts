import { schemasOf, type Master } from '../../authoring/index.ts';
import type { CookResult } from '../../cook/index.ts';
import { CurrentProject } from '../../dev/index.ts';
import type { EditorServer } from './api.ts';
import type { Caller } from './switchboard.ts';

/** Joins each caller's replica to the master, which checks values against the game's code as it now is. */
export function workspaceService(server: EditorServer): void {
  const { master } = server;
  const links = new WeakMap<Caller, ReturnType<Master['connect']>>();
  server.answer('workspace.send', (message, caller) => {
    if (!links.has(caller)) {
      const link = master.connect((answer) => caller.tell('workspace.receive', answer));
      caller.closed.addEventListener('abort', () => link.close());
      links.set(caller, link);
    }
    links.get(caller)!.receive(message);
  });
  server.answer('workspace.poll', () => master.poll());

  const current = new CurrentProject('schemas');
  let latest: CookResult;
  async function follow(cooked: CookResult): Promise<void> {
    latest = cooked;
    // While the code is broken, the last good schemas stay.
    const project = await current.after(cooked).catch(() => undefined);
    if (project && cooked === latest) master.schemas = schemasOf(project);
  }
  server.onCooked(follow);
  server.cooked().then(follow, () => undefined);
}
