import { fail } from '../../../core/errors/index.ts';
import { bakeLight, lightStates } from '../../bake/index.ts';
import type { CookResult, Problem } from '../../cook/index.ts';
import { CurrentProject } from '../../dev/index.ts';
import type { Baking, ResultOf } from '../line/calls.ts';
import type { EditorServer } from './api.ts';

/** Bakes light for the editor's pages, one scene at a time. A bake outlasts the page that asked for it. */
export function lightService(server: EditorServer): () => void {
  const current = new CurrentProject('schemas');
  let baking: Baking | undefined;
  let stopper: AbortController | undefined;
  const report = (now?: Baking): void => server.tell('light.progress', { baking: (baking = now) });

  async function bake(path: string, signal: AbortSignal): Promise<ResultOf<'light.bake'>> {
    const cooked = await server.cookedAnew();
    const only = sceneAt(cooked, path);
    if (only === undefined) return { problems: cooked.problems.map(describe) };
    const { rules } = await current.after(cooked);
    function onProgress(done: number, total: number): void {
      const share = Math.floor((100 * done) / total) / 100;
      if (baking && share > baking.done) report({ path, done: share });
    }
    const options = { only, signal, force: true, progressOf: () => onProgress };
    const { scenes, problems } = await bakeLight(cooked, rules, options);
    // So that a page which asks at once is told that it is fresh.
    await server.cookedAnew();
    return { scene: scenes[0], problems: signal.aborted ? [] : problems.map(describe) };
  }

  server.answer('light.state', async (path) => {
    const cooked = await server.cooked();
    const name = sceneAt(cooked, path);
    const [found] =
      name === undefined ? [] : await lightStates(cooked, (await current.after(cooked)).rules, name);
    return { state: found?.state, baking };
  });
  server.answer('light.bake', async (path) => {
    if (baking) fail('bake-busy', `${baking.path} is being baked.`, 'Wait for that, or cancel it.');
    const { signal } = (stopper = new AbortController());
    report({ path, done: 0 });
    try {
      return await bake(path, signal);
    } catch (thrown) {
      if (signal.aborted) return { problems: [] };
      throw thrown;
    } finally {
      report();
    }
  });
  server.answer('light.cancel', () => stopper?.abort());
  return () => stopper?.abort();
}

function sceneAt({ paths, manifest }: CookResult, path: string): string | undefined {
  return [...paths.keys()].find(
    (name) => paths.get(name) === path && manifest.assets[name]?.kind === 'scene',
  );
}

function describe({ problem, remedy, code }: Problem): string {
  return `${problem} ${remedy} [${code}]`;
}
