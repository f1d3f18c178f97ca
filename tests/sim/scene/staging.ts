import { assetHandle, rules, spawnPrefab } from 'tickwright';
import { Content, originOf, Simulation } from '../../../src/sim/simulation/index.ts';

/** Content from data by name, as in `{ 'bat.prefab': [entities] }`. */
export function sourceOf(files) {
  const source = { manifest: { assets: {} }, data: {}, spawnPrefab };
  for (const [file, data] of Object.entries(files)) {
    const [name, kind] = file.split('.');
    source.manifest.assets[name] = { kind, data: file };
    source.data[file] = JSON.stringify(Array.isArray(data) ? { entities: data } : data);
  }
  return source;
}

/** A simulation over those files, whose world serves as the tick. */
export function stage(files, definition = {}) {
  const game = rules(definition);
  const content = new Content(sourceOf(files));
  const simulation = new Simulation(game, originOf(game), { content });
  return { simulation, content, tick: simulation.world };
}

export const prefab = (name) => assetHandle('prefab', name);
export const scene = (name) => assetHandle('scene', name);
