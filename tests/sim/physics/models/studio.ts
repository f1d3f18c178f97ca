import { readFileSync } from 'node:fs';
import { assetHandle, spawnPrefab } from 'tickwright';
import { Intake } from '../../../../src/core/schema/index.ts';
import { ragdolls } from '../../../../src/physics3.ts';
import { Content } from '../../../../src/sim/simulation/index.ts';
import { MODEL_IMPORTERS } from '../../../../src/tools/cook/models/importers.ts';
import { sourceOf } from '../../scene/staging.ts';
import { SOLID } from '../dimensions.ts';
import { stage } from '../kit.ts';

export const DUMMY = readFileSync(
  new URL('../../../../samples/physics-lab/content/dummy.glb', import.meta.url),
);
export const thing = assetHandle('model', 'thing');

/** What the rules can read of a file, under a sidecar. A mistake in that is thrown with its place. */
export async function dataOf(bytes, sidecar) {
  const [importer] = MODEL_IMPORTERS;
  const files = [];
  const { data } = await importer.cook({
    path: 'thing.glb',
    bytes,
    settings: importer.settings.accept(sidecar, new Intake('sidecar')),
    assetAt: () => 'thing',
    emit: (_, file) => files.push(file) - 1,
    report() {},
    warn() {},
    rejectSetting(at, problem, remedy) {
      throw new Error(`${at.join('.')}: ${problem} ${remedy}`);
    },
  });
  return JSON.parse(files[data]);
}

/** A game with that model. `act` changes it as a system before physics would, in a tick of its own. */
export function studio(data, more) {
  const waiting = [];
  const acts = { name: 'acts', groups: [], run: (tick) => waiting.splice(0).forEach((act) => act(tick)) };
  const content = new Content(sourceOf({ 'thing.model': data }));
  const game = stage({ ...SOLID, physics: [SOLID.physics, ragdolls] }, { systems: [acts], content, ...more });
  return {
    ...game,
    spawn: (...additions) => spawnPrefab(game.world, thing, ...additions),
    act(change) {
      let result;
      waiting.push((tick) => (result = change(tick)));
      game.run(1);
      return result;
    },
  };
}
