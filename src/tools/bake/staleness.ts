import type { Rules } from '../../sim/simulation/index.ts';
import type { CookResult, Problem } from '../cook/index.ts';
import { meshProblems } from './bake.ts';
import { lightProblems, scenesWithProbes } from './light/scenes.ts';

export function hasBakes({ manifest }: CookResult): boolean {
  const hasMesh = Object.values(manifest.assets).some(({ kind }) => kind === 'navmesh');
  return hasMesh || scenesWithProbes(manifest).length > 0;
}

/** A problem for each bake that is missing, or whose scene or settings have changed since. */
export async function bakeProblems(cooked: CookResult, rules: Rules): Promise<Problem[]> {
  return [...meshProblems(cooked, rules), ...(await lightProblems(cooked, rules))];
}

/** For the verbs that go on all the same. The cooker has warned already of a navigation mesh with no bake. */
export async function staleWarnings(cooked: CookResult, rules: Rules): Promise<string[]> {
  const meshes = meshProblems(cooked, rules).filter(({ code }) => code === 'bake-stale');
  const problems = [...meshes, ...(await lightProblems(cooked, rules))];
  return problems.map(({ code, problem, remedy }) => `${problem} ${remedy} [${code}]`);
}
