import type { AssetKind } from '../../../core/assets/index.ts';
import { suggest, TickwrightError } from '../../../core/errors/index.ts';
import {
  nestingComplaint,
  sizeComplaint,
  type AuthoredEntity,
  type Complaint,
} from '../../../core/formats/index.ts';
import { JsonDocument } from '../../../runtime/config/index.ts';
import type { ImportJob } from '../importer.ts';
import { terrainImporter } from '../terrain/importer.ts';
import { componentsOf, readEntities } from '../../scene-files/index.ts';

const SPAWNABLE: readonly AssetKind[] = ['prefab', 'model'];

/** What a prefab expands to. */
interface Extent {
  readonly entities: number;
  /** How many prefabs lie one inside another in it. */
  readonly depth: number;
}

/** A model's entities aren't known until it is cooked, and a broken prefab is reported under its own name. */
const OPAQUE: Extent = { entities: 1, depth: 0 };

/** Follows a file's prefabs, and notes those that are unknown, cyclic or too large. It counts, and expands nothing. */
export function checkNesting(
  job: ImportJob,
  document: JsonDocument,
  entities: readonly AuthoredEntity[],
): void {
  const measured = new Map<string, Extent | Complaint>();

  function measure(name: string, chain: readonly string[]): Extent | Complaint {
    if (job.kindOf(name) !== 'prefab') return OPAQUE;
    const known = nestingComplaint(name, chain) ?? measured.get(name) ?? measureFile(name, [...chain, name]);
    measured.set(name, known);
    return 'code' in known ? known : (nestingComplaint(name, chain, known.depth) ?? known);
  }

  function measureFile(name: string, chain: readonly string[]): Extent | Complaint {
    const extent = { entities: 0, depth: 0 };
    for (const { prefab } of entitiesOf(job, name)) {
      const inner = typeof prefab === 'string' ? measure(prefab, chain) : undefined;
      if (inner && 'code' in inner) return inner;
      extent.entities += inner?.entities ?? 1;
      extent.depth = Math.max(extent.depth, inner ? inner.depth + 1 : 0);
    }
    return extent;
  }

  if (entities.every((entity) => entity.prefab === undefined)) return;
  const own = [job.assetAt(job.path) ?? job.path];
  let total = 0;
  for (const [at, { prefab }] of entities.entries()) {
    const path = ['entities', at, 'prefab'];
    const found = typeof prefab === 'string' ? measure(prefab, own) : OPAQUE;
    if (typeof prefab === 'string' && !SPAWNABLE.includes(job.kindOf(prefab)!))
      document.note(
        path,
        'prefab-unknown',
        `no prefab or model "${prefab}".`,
        suggest(
          prefab,
          SPAWNABLE.flatMap((kind) => job.assetsOf(kind)),
        ),
      );
    const complaint = 'code' in found ? found : sizeComplaint((total += found.entities));
    if (complaint) document.note(path, complaint.code, complaint.problem, complaint.remedy);
    if (sizeComplaint(total)) return;
  }
}

/** Gives the names of a prefab's components, at any depth. Call it once the nesting has passed its check. */
export function componentsInPrefabs(job: ImportJob): (prefab: string) => ReadonlySet<string> {
  const known = new Map<string, Set<string>>();
  return function inside(name) {
    if (!known.has(name)) {
      const entities = job.kindOf(name) === 'prefab' ? entitiesOf(job, name) : [];
      const names = entities.flatMap((entity) => [
        ...componentsOf(entity).map(([key]) => key),
        ...(entity.prefab === undefined ? [] : inside(entity.prefab)),
      ]);
      known.set(name, new Set(isTerrain(job, name) ? ['Terrain'] : names));
    }
    return known.get(name)!;
  };
}

function isTerrain(job: ImportJob, asset: string): boolean {
  const path = job.sourceOf(asset)?.toLowerCase();
  return terrainImporter.extensions.some((extension) => path?.endsWith(extension));
}

function entitiesOf(job: ImportJob, prefab: string): readonly AuthoredEntity[] {
  const path = job.sourceOf(prefab)!;
  try {
    return readEntities(new JsonDocument(path, job.read(path)), 'prefab');
  } catch (thrown) {
    if (thrown instanceof TickwrightError) return [];
    throw thrown;
  }
}
