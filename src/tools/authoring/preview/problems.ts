import type { Complaint } from '../../../core/formats/index.ts';
import type { Path } from '../../../core/schema/index.ts';
import type { Prefabs } from './prefabs.ts';
import type { Stage } from './stage.ts';
import type { Unit } from './units.ts';

/** Something that the preview has left out, and that would stop the game from loading the file. */
export interface EntityProblem extends Complaint {
  /** Its path. */
  readonly entity: string;
  /** The key, component or field, where that is known. */
  readonly at: Path;
}

export function problemsIn(stage: Stage, prefabs: Prefabs, unit: Unit): EntityProblem[] {
  const { id, parent, prefab } = unit.authored;
  const own = unit.compiled.mistakes.map(({ path, code, problem, remedy }) => {
    const isInner = path[0] === 'overrides' && path.length > 1;
    return {
      entity: isInner ? `${id}/${path[1]}` : id,
      at: path.slice(isInner ? 2 : 0),
      code,
      problem,
      remedy,
    };
  });
  const broken = stage.brokenPathsOf(unit).map((path) => ({
    entity: id,
    at: path === parent ? ['parent'] : [],
    code: 'entity-unknown',
    problem: `no entity has the id "${path}".`,
    remedy: 'Choose another.',
  }));
  const flaw = prefab === undefined ? undefined : prefabs.flawOf(prefab);
  return [...own, ...broken, ...(flaw ? [{ ...flaw, entity: id, at: ['prefab'] }] : [])];
}
