import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { fail } from '../../core/errors/index.ts';
import type { NavMeshData } from '../../core/formats/index.ts';
import type { Rules } from '../../sim/simulation/index.ts';
import { bakedPathOf, bakedText, writeIfChanged, type CookResult, type Problem } from '../cook/index.ts';
import { bakeProblemsOf } from './problems.ts';
import { readCooked, solidsOf, type Bakeable } from './scene-solids.ts';
import type { Solid } from './solids.ts';

export interface BakeOptions {
  /** Bakes those that are up to date too. */
  readonly force?: boolean;
  /** Gives what hears of the progress of one mesh. */
  readonly progressOf?: (name: string) => (done: number, total: number) => void;
}

export interface BakeResult {
  readonly meshes: readonly {
    readonly name: string;
    /** What holds the bake, relative to the project. */
    readonly file: string;
    /** False if it was up to date. */
    readonly baked: boolean;
    /** How many went in, and how many came out. */
    readonly triangles: number;
    readonly polygons: number;
  }[];
  /** One mesh's problem doesn't stop the others. */
  readonly problems: readonly Problem[];
}

/** A navigation mesh, and what it would be baked from now. */
interface Job {
  readonly data: NavMeshData;
  readonly solids: readonly Solid[];
  readonly source: string;
}

/** Bakes each navigation mesh whose scene or settings have changed. `rules` are the project's, for their schemas. */
export async function bakeMeshes(
  cooked: CookResult,
  rules: Rules,
  options: BakeOptions = {},
): Promise<BakeResult> {
  // Only a bake needs the library, and every verb loads this file.
  const { bakeNavMesh } = await import('./nav-mesh.ts');
  const meshes: BakeResult['meshes'][number][] = [];
  const problems = eachMesh(cooked, rules, (name, path, { data, solids, source }) => {
    const file = bakedPathOf(path);
    const baked = options.force === true || source !== data.source;
    if (solids.length === 0) {
      const remedy =
        'Put its floor in the scene, as a Mesh, a model or a Collider3, and see that "from" takes it.';
      fail('bake-empty', `The scene "${data.settings.scene}" has nothing that stands still.`, remedy);
    }
    const mesh = baked ? bakeNavMesh(solids, data.settings, options.progressOf?.(name)) : data;
    if (mesh.polygons.length === 0) {
      const remedy = 'See that its floor faces up, and that radius, height and minArea suit its scale.';
      fail('bake-empty', `The scene "${data.settings.scene}" has nowhere to stand.`, remedy);
    }
    if (baked) writeIfChanged(join(cooked.root, file), bakedText({ ...mesh, source }));
    const triangles = solids.reduce((sum, solid) => sum + solid.triangles.length, 0);
    meshes.push({ name, file, baked, triangles, polygons: mesh.polygons.length });
  });
  return { meshes, problems };
}

/** A problem for each navigation mesh that has no bake, or whose scene or settings have changed since. */
export function meshProblems(cooked: CookResult, rules: Rules): Problem[] {
  return eachMesh(cooked, rules, (_, __, { data, source }) => {
    const remedy = 'Run `tickwright bake`.';
    if (data.source === '') fail('bake-missing', 'It has not been baked.', remedy);
    if (data.source !== source)
      fail(
        'bake-stale',
        `Its settings or the scene "${data.settings.scene}" have changed since it was baked.`,
        remedy,
      );
  });
}

function eachMesh(
  cooked: CookResult,
  rules: Rules,
  work: (name: string, path: string, job: Job) => void,
): Problem[] {
  const project: Bakeable = { ...cooked, rules };
  return Object.entries(cooked.manifest.assets).flatMap(([name, entry]) => {
    if (entry.kind !== 'navmesh') return [];
    const path = cooked.paths.get(name)!;
    try {
      const data = JSON.parse(readCooked(project, entry.data).toString()) as NavMeshData;
      const solids = solidsOf(project, data.settings);
      work(name, path, { data, solids, source: sourceOf(data, solids) });
      return [];
    } catch (thrown) {
      return bakeProblemsOf(path, thrown);
    }
  });
}

/** Of all that decides a bake, and nothing else: recolouring a wall or moving a lamp leaves it fresh. */
function sourceOf({ settings }: NavMeshData, solids: readonly Solid[]): string {
  const hash = createHash('sha256').update(JSON.stringify({ ...settings, scene: '', from: '' }));
  for (const { triangles, cost } of solids) {
    const numbers = new Float64Array(1 + 9 * triangles.length).fill(cost, 0, 1);
    let at = 1;
    for (const triangle of triangles) {
      for (const { x, y, z } of triangle) {
        numbers.set([x, y, z], at);
        at += 3;
      }
    }
    hash.update(numbers);
  }
  return hash.digest('hex').slice(0, 16);
}
