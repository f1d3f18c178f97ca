import * as engine from '../../../../src/index.ts';
import { simulate } from '../../../../src/tools/testing/index.ts';

/** A game that has spawned a cooked model, and knows only the components that its entry lists. */
export async function spawned({ entry, data }) {
  const handle = engine.assetHandle('model', data.entities[0].Model.model);
  let root;
  const rules = engine.rules({
    components: entry.components.map((name) => engine[name]),
    systems: [engine.system('spawn', (tick) => void (root = engine.spawnPrefab(tick, handle)))],
  });
  const game = (await simulate(rules, { assets: [{ handle, data }] })).step();
  return { game, root };
}
