import { asset, assetHandle } from '../../core/assets/index.ts';
import { includeInactive, resource, slotOf, type Addition, type WorldReader } from '../../core/ecs/index.ts';
import { fail, suggest } from '../../core/errors/index.ts';
import { wholeSceneName, type Template } from '../../core/formats/index.ts';
import { list, string, struct, type Entity } from '../../core/schema/index.ts';
import type { Tick } from '../schedule/index.ts';
import { reparentAtRest } from '../transform/index.ts';
import { Authored, Joined, Persistent } from './components.ts';
import { directoryOf } from './directory.ts';
import { Linker, spawnNode } from './instantiate.ts';
import {
  exactScene,
  keyOf,
  mapLevel,
  sceneTemplate,
  type ExactScene,
  type SceneReference,
} from './scene-reference.ts';

/** Sorted by key. A level has its map, and a scene has none. */
export const Scenes = /* @__PURE__ */ (() =>
  resource('$Scenes', { loaded: list(struct({ key: string(), map: asset('map') })) }))();

/** Spawns a scene beside those that are loaded, at once, all but its spawn groups. Loading one twice is an error. */
export function loadScene(tick: Tick, reference: SceneReference): void {
  const scene = exactScene(tick, reference);
  const key = keyOf(scene);
  if (hasKey(tick, key))
    fail(
      'scene-loaded',
      `The scene "${key}" is loaded already.`,
      'Use restartScene(), or ask isSceneLoaded() first.',
    );
  const template = sceneTemplate(tick, scene);
  const { loaded } = tick.write(Scenes);
  loaded.push({ key, map: 'map' in scene ? scene.map : null });
  loaded.sort((a, b) => (a.key < b.key ? -1 : 1));
  spawnMissing(tick, key, template, '');
}

/** Despawns what a scene spawned and what has joined it. Returns whether it was loaded. */
export function unloadScene(tick: Tick, scene: SceneReference): boolean {
  const key = keyOf(exactScene(tick, scene));
  const index = indexOfKey(tick, key);
  if (index < 0) return false;
  tick.write(Scenes).loaded.splice(index, 1);
  const members = [...(directoryOf(tick).get(key)?.byId.values() ?? [])]
    .flat()
    .filter((entity) => !tick.has(entity, Joined))
    .sort((a, b) => slotOf(a) - slotOf(b));
  tick.each([Joined, includeInactive], (mark, entity) => {
    if (mark.scene === key) members.push(entity);
  });
  despawnMortal(tick, members);
  return true;
}

/**
 * Unloads every scene, and loads this one. If it can't be loaded, nothing is unloaded. Resources and `Persistent`
 * entities stay.
 */
export function switchScene(tick: Tick, scene: SceneReference): void {
  checkLoadable(tick, scene);
  for (const loaded of loadedScenes(tick)) unloadScene(tick, loaded);
  loadScene(tick, scene);
}

/** Puts a scene back as its file has it. With no scene, all that are loaded. */
export function restartScene(tick: Tick, scene?: SceneReference): void {
  const scenes = scene ? [scene] : loadedScenes(tick);
  for (const each of scenes) checkLoadable(tick, each);
  for (const each of scenes) unloadScene(tick, each);
  for (const each of scenes) loadScene(tick, each);
}

/** Whether a scene or a level is in the world. */
export function isSceneLoaded(tick: Tick, scene: SceneReference): boolean {
  return hasKey(tick, keyOf(exactScene(tick, scene)));
}

/** The scenes and levels that are in the world, in the order of their names. */
export function loadedScenes(world: WorldReader): ExactScene[] {
  return world
    .get(Scenes)
    .loaded.map(({ key, map }) =>
      map ? mapLevel(map, key.slice(map.name.length + 1)) : assetHandle('scene', key),
    );
}

/** An addition that makes an entity go when a loaded scene does, and no longer with any other. */
export function inScene(tick: Tick, scene: SceneReference): Addition {
  return Joined({ scene: loadedKey(tick, exactScene(tick, scene)) });
}

/** Spawns those of a group's entities that aren't alive, and returns them. */
export function spawnGroup(tick: Tick, scene: SceneReference, group: string): Entity[] {
  const { key, template } = groupIn(tick, scene, group);
  return spawnMissing(tick, key, template, group);
}

/** Despawns the members of one of a scene's groups. */
export function despawnGroup(tick: Tick, scene: SceneReference, group: string): void {
  despawnMortal(tick, groupMembers(tick, scene, group));
}

/** A group's living entities, in the file's order. */
export function groupMembers(tick: Tick, scene: SceneReference, group: string): Entity[] {
  const { key, template } = groupIn(tick, scene, group);
  const living = directoryOf(tick).get(key)?.byId;
  return template.groups.get(group)!.flatMap((index) => living?.get(template.nodes[index]!.id)?.[0] ?? []);
}

/** The living entity, active or not, that a scene's file gave this id or else this name. With no scene, any. */
export function findEntity(world: WorldReader, idOrName: string): Entity | null;
export function findEntity(tick: Tick, idOrName: string, scene: SceneReference): Entity | null;
export function findEntity(world: WorldReader, idOrName: string, scene?: SceneReference): Entity | null {
  const directory = directoryOf(world);
  const only = scene && keyOf(exactScene(world as Tick, scene));
  const keys = [...directory.keys()].filter((key) => !only || wholeSceneName(key) === only).sort();
  for (const by of ['byId', 'byName'] as const) {
    for (const key of keys) {
      const entity = directory.get(key)?.[by].get(idOrName)?.[0];
      if (entity !== undefined) return entity;
    }
  }
  return null;
}

function checkLoadable(tick: Tick, scene: SceneReference): void {
  sceneTemplate(tick, exactScene(tick, scene));
}

function indexOfKey(tick: Tick, key: string): number {
  return tick.get(Scenes).loaded.findIndex((entry) => entry.key === key);
}

function hasKey(tick: Tick, key: string): boolean {
  return indexOfKey(tick, key) >= 0;
}

function loadedKey(tick: Tick, scene: ExactScene): string {
  const key = keyOf(scene);
  return hasKey(tick, key)
    ? key
    : fail('scene-not-loaded', `The scene "${key}" is not loaded.`, 'Call loadScene() first.');
}

function groupIn(tick: Tick, reference: SceneReference, group: string): { key: string; template: Template } {
  const scene = exactScene(tick, reference);
  const key = loadedKey(tick, scene);
  const template = sceneTemplate(tick, scene);
  if (group === '' || !template.groups.has(group)) {
    const remedy = suggest(group, [...template.groups.keys()].slice(1));
    fail('spawn-group-unknown', `The scene "${key}" has no spawn group "${group}".`, remedy);
  }
  return { key, template };
}

/** An entity that is still alive stands for its node. It keeps the children that it has, and a dead one has none. */
function spawnMissing(tick: Tick, scene: string, { nodes, groups }: Template, group: string): Entity[] {
  const living = directoryOf(tick).get(scene)?.byId;
  const spawned = new Map<number, Entity>();
  const entityAt = (index: number): Entity | null =>
    spawned.get(index) ?? living?.get(nodes[index]!.id)?.[0] ?? null;
  for (const index of groups.get(group)!) {
    const node = nodes[index]!;
    const { id, name } = node;
    const above = nodes[node.parent];
    const parent = !above
      ? null
      : above.group === group
        ? (spawned.get(node.parent) ?? null)
        : entityAt(node.parent);
    if (living?.has(id) || (above && parent === null)) continue;
    spawned.set(index, spawnNode(tick, node, parent, Authored({ scene, id, name })));
  }
  const linker = new Linker(entityAt);
  for (const [index, entity] of spawned)
    for (const part of nodes[index]!.parts) if (part.linked) tick.add(entity, linker.link(part, index));
  return [...spawned.values()];
}

/** Despawns entities and their descendants, but for those that are `Persistent`, which are set free where they are. */
function despawnMortal(tick: Tick, entities: readonly Entity[]): void {
  const persistent = tick.all([Persistent, includeInactive]);
  const kept = new Set(persistent);
  for (const entity of kept) for (const child of tick.childrenOf(entity)) kept.add(child);
  const doomed = new Set(entities.filter((entity) => !kept.has(entity)));
  for (const entity of doomed) {
    for (const child of tick.childrenOf(entity)) {
      if (kept.has(child)) {
        // Once free, it has no ancestor to keep it inactive.
        if (!tick.isActive(child)) tick.setActive(child, false);
        reparentAtRest(tick, child, null);
      } else doomed.add(child);
    }
  }
  for (const entity of doomed) if (tick.isAlive(entity)) tick.despawn(entity);
}
