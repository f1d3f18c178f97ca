import { batch, effect, untracked } from '@preact/signals';
import { messageOf } from '../../../../core/errors/index.ts';
import { overseeEdits } from '../../../../hosts/browser/index.ts';
import type { Edit, Trouble } from '../../../../runtime/reload/index.ts';
import { schemasOf } from '../../../authoring/index.ts';
import type { EditedProject, Remove } from '../api.ts';
import { startPlugin } from './plugins.ts';
import type { Shell } from './shell.ts';

/** The little of `import.meta.hot` that is used. */
export interface HotChannel {
  on(event: string, listener: (data: never) => void): void;
}

/** Loads the game, and keeps `shell.project` at the last version that loaded. It never rejects. */
export async function followProject(
  shell: Shell,
  hot: HotChannel,
  load: () => Promise<{ readonly default: EditedProject }>,
): Promise<void> {
  const { editor, project, gameTroubles } = shell;
  const take = (latest: EditedProject): void =>
    batch(() => {
      editor.workspace.schemas = schemasOf(latest);
      project.value = latest;
    });
  overseeEdits({
    take,
    show: (troubles) => void (gameTroubles.value = troubles),
    clear: () => void (gameTroubles.value = []),
    tell: (text) => editor.notify(text),
  });
  const troublesNow = (): Promise<readonly Trouble[]> =>
    editor.server.call('project.troubles').catch(() => []);
  try {
    await (await load()).default.view?.();
    void troublesNow().then((troubles) => troubles.length > 0 && (gameTroubles.value = troubles));
  } catch (error) {
    const troubles = await troublesNow();
    gameTroubles.value = troubles.length > 0 ? troubles : [await shell.locate(error)];
    if (project.peek()) return;
    // A page never imports a failed module again. Loading it afresh loses nothing, since the server has the work.
    const retry = async (): Promise<void> => {
      const left = await troublesNow();
      if (left.length > 0) gameTroubles.value = left;
      else location.reload();
    };
    hot.on('tickwright:edit', ({ root }: Edit) => root && void retry());
    editor.server.on('project.cooked', retry);
  }
}

/** Runs the project's `editor/index`, and again after each edit. One that fails to load leaves the last running. */
export function followPlugins(shell: Shell, hot: HotChannel): Promise<void> {
  const { editor, pluginTroubles } = shell;
  let stop: Remove | undefined;
  let turn = Promise.resolve();

  async function load(): Promise<readonly Trouble[]> {
    const { address, troubles } = await editor.server.call('project.plugins');
    if (troubles.length > 0) return troubles;
    try {
      const plugin = address && (await import(/* @vite-ignore */ address)).default;
      if (address && typeof plugin !== 'function')
        return [
          {
            at: 'editor/index',
            message: 'It exports no plug-in. End it with `export default (editor) => { … }`.',
          },
        ];
      // In one batch, so that a panel that is added again keeps its place.
      batch(() => {
        const next = plugin ? startPlugin(editor, plugin) : undefined;
        stop?.();
        stop = next;
      });
      return [];
    } catch (error) {
      return [await shell.locate(error)];
    }
  }

  const reload = (): Promise<void> =>
    (turn = turn.then(load).then(
      (troubles) => void (pluginTroubles.value = troubles),
      (error: unknown) => editor.log.warn(`The plug-ins were not loaded. ${messageOf(error)}`),
    ));
  hot.on('tickwright:plugins', reload);
  // They may import the rules' components.
  let rules = shell.project.peek()?.rules;
  effect(() => {
    const before = rules;
    rules = shell.project.value?.rules;
    if (rules !== before) void untracked(reload);
  });
  return reload();
}
