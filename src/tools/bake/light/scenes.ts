import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type { Manifest } from '../../../core/assets/index.ts';
import type { WorldReader } from '../../../core/ecs/index.ts';
import { fail } from '../../../core/errors/index.ts';
import { decodeBakedLight } from '../../../core/formats/index.ts';
import { INSTANCE, INSTANCE_WORDS, sceneArrays, type RayScene } from '../../../core/rays/index.ts';
import type { Entity } from '../../../core/schema/index.ts';
import { IrradianceVolume, NotBaked, ReflectionProbe, Skin } from '../../../sim/appearance/index.ts';
import type { Rules } from '../../../sim/simulation/index.ts';
import { lightFile, lightPathOf, writeAtomically, type CookResult, type Problem } from '../../cook/index.ts';
import { bakeProblemsOf } from '../problems.ts';
import { moves, readCooked, type Bakeable } from '../scene-solids.ts';
import type { CrewOptions } from './crew.ts';
import { traceLight } from './light.ts';
import { plansOf, type Plans } from './plans.ts';

export interface LightOptions extends CrewOptions {
  /** Bakes those that are up to date too. */
  readonly force?: boolean;
  /** The name of the one scene to bake. */
  readonly only?: string;
  /** Gives what hears of the progress of one scene. */
  readonly progressOf?: (name: string) => (done: number, total: number) => void;
}

export interface LightState {
  /** The scene's. */
  readonly name: string;
  /** What holds the bake, relative to the project. */
  readonly file: string;
  readonly state: 'fresh' | 'stale' | 'missing';
}

export interface LitScene extends Omit<LightState, 'state'> {
  /** False if it was up to date. */
  readonly baked: boolean;
  readonly volumes: number;
  /** Of all its volumes. */
  readonly probes: number;
  readonly reflections: number;
  /** Of a new bake: how many probes were moved clear of geometry, and how many had no way out of it. */
  readonly moved?: number;
  readonly buried?: number;
}

/** A scene, and what its light would be baked from now. */
interface Job extends LightState {
  readonly scene: RayScene;
  readonly plans: Plans;
  readonly source: string;
}

/** Bakes the light of each scene that has changed. `rules` are the project's, for their schemas. */
export async function bakeLight(
  cooked: CookResult,
  rules: Rules,
  options: LightOptions = {},
): Promise<{ scenes: LitScene[]; problems: Problem[] }> {
  const scenes: LitScene[] = [];
  const problems = await eachScene(cooked, rules, options.only, async (job) => {
    const { name, file, state, scene, plans, source } = job;
    const summary = {
      name,
      file,
      volumes: plans.volumes.length,
      probes: plans.volumes.reduce((sum, { counts: [x, y, z] }) => sum + x * y * z, 0),
      reflections: plans.reflections.length,
    };
    if (state === 'fresh' && !options.force) return void scenes.push({ ...summary, baked: false });
    if (scene.instances.length === 0) {
      const remedy = 'Put its meshes in its file: what code spawns is not baked.';
      fail('bake-empty', `The scene "${name}" has nothing that stands still.`, remedy);
    }
    const { moved, buried, ...light } = await traceLight(scene, plans, options, options.progressOf?.(name));
    writeAtomically(join(cooked.root, file), lightFile({ source, ...light }));
    scenes.push({ ...summary, baked: true, moved, buried });
  });
  return { scenes, problems };
}

/** How the bake stands of each scene that asks for one, or of the one that is named. One that can't be baked is left out. */
export async function lightStates(cooked: CookResult, rules: Rules, only?: string): Promise<LightState[]> {
  const states: LightState[] = [];
  await eachScene(cooked, rules, only, ({ name, file, state }) => void states.push({ name, file, state }));
  return states;
}

/** A problem for each scene whose light has no bake, has changed since, or can't be baked. */
export function lightProblems(cooked: CookResult, rules: Rules): Promise<Problem[]> {
  return eachScene(cooked, rules, undefined, ({ state }) => {
    const remedy = 'Run `tickwright bake`.';
    if (state === 'missing') fail('bake-missing', 'Its light has not been baked.', remedy);
    if (state === 'stale') fail('bake-stale', 'It has changed since its light was baked.', remedy);
  });
}

/** The names of the scenes that may have a volume or a probe, themselves or in a prefab. */
export function scenesWithProbes({ assets }: Manifest): string[] {
  return Object.keys(assets).filter((name) => {
    if (assets[name]!.kind !== 'scene') return false;
    const reached = new Set([name]);
    for (const one of reached) for (const needed of assets[one]?.needs ?? []) reached.add(needed);
    return [...reached].some((one) =>
      [IrradianceVolume, ReflectionProbe].some((kind) => assets[one]?.components?.includes(kind.name)),
    );
  });
}

async function eachScene(
  cooked: CookResult,
  rules: Rules,
  only: string | undefined,
  work: (job: Job) => void | Promise<void>,
): Promise<Problem[]> {
  const project: Bakeable = { ...cooked, rules };
  const problems: Problem[] = [];
  for (const name of scenesWithProbes(cooked.manifest)) {
    if (only !== undefined && name !== only) continue;
    const path = cooked.paths.get(name)!;
    // It brings much of the renderer, and every verb loads this file.
    const { inRayScene } = await import('../ray-scene.ts');
    try {
      const { scene, plans } = await inRayScene(
        project,
        name,
        (traceable, tick) => ({ scene: traceable, plans: plansOf(tick) }),
        { keep: standsStill },
      );
      if (plans.volumes.length + plans.reflections.length === 0) continue;
      const source = sourceOf(scene, plans);
      const { file } = cooked.manifest.assets[name]!;
      const baked = file && decodeBakedLight(new Uint8Array(readCooked(project, file))).source;
      const state = !baked ? 'missing' : baked === source ? 'fresh' : 'stale';
      await work({ name, file: lightPathOf(path), state, scene, plans, source });
    } catch (thrown) {
      problems.push(...bakeProblemsOf(path, thrown));
    }
  }
  return problems;
}

function standsStill(world: WorldReader, entity: Entity): boolean {
  for (let holder: Entity | null = entity; holder !== null; holder = world.parentOf(holder))
    if (world.has(holder, NotBaked) || moves(world, holder)) return false;
  return !world.has(entity, Skin);
}

/** Of all that decides a bake, and nothing else: adding a camera or an enemy leaves it fresh. */
function sourceOf(scene: RayScene, plans: Plans): string {
  const instances = scene.instances.slice();
  for (let at = INSTANCE.slot; at < instances.length; at += INSTANCE_WORDS) instances[at] = 0;
  const hash = createHash('sha256').update(JSON.stringify(plans));
  for (const array of sceneArrays({ ...scene, instances, backdrop: scene.sky })) hash.update(array);
  return hash.digest('hex').slice(0, 16);
}
