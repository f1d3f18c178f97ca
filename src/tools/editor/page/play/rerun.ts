import { compareValues, type Entity } from '../../../../core/schema/index.ts';
import type { Project } from '../../../../runtime/game/index.ts';
import type { Trails } from '../../../authoring/index.ts';
import type { Gizmo } from '../viewport/api.ts';

/** Where things went before an edit and after it, with the same input. */
export interface Comparison {
  readonly before: Trails;
  readonly after: Trails;
  readonly differing: readonly Entity[];
}

/** Under each path, so that it shows on any picture. */
const HALO = { color: '#131519', width: 4, opacity: 0.7 };
const OLD = { color: '#7db4ff', width: 2, dashed: true };
const NEW = { color: '#f0ad4a', width: 2 };

/** Whether a run of one would look and go just as a run of the other. */
export function isAlike(one: Project, other: Project): boolean {
  return (
    one.rules.systems === other.rules.systems &&
    one.view === other.view &&
    one.tickRate === other.tickRate &&
    !compareValues(one.data, other.data) &&
    !compareValues(one.manifest, other.manifest)
  );
}

export function pathsGizmo(comparison: () => Comparison | undefined, position: () => number): Gizmo {
  return {
    id: 'play.paths',
    inGame: true,
    draw(pen) {
      const { before, after, differing = [] } = comparison() ?? {};
      for (const entity of differing) {
        for (const [trails, ink] of [[before!, OLD] as const, [after!, NEW] as const]) {
          const trail = trails.byEntity.get(entity);
          if (!trail) continue;
          pen.path(trail, HALO);
          pen.path(trail, ink);
          const now = position();
          pen.dot(trail.findLast((point) => point.position <= now) ?? trail[0]!, 4, { fill: ink.color });
        }
      }
    },
  };
}
