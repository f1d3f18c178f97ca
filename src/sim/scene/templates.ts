import { assetHandle, type AssetHandle } from '../../core/assets/index.ts';
import type { KindFinder } from '../../core/ecs/index.ts';
import { TickwrightError } from '../../core/errors/index.ts';
import {
  compile,
  refuseMistakes,
  type Complaint,
  type EntityList,
  type Nested,
  type Template,
} from '../../core/formats/index.ts';
import type { Path } from '../../core/schema/index.ts';
import type { Tick } from '../schedule/index.ts';

export type Library = Pick<Tick, 'read' | 'findKind'>;

/** By the frozen data that each came from, so one is freed with its asset and shared by every world. */
const compiled = /* @__PURE__ */ new WeakMap<EntityList, { template: Template; findKind: KindFinder }>();

/** The template of an asset's entities, which lie at `path` in its data. It is checked only the first time. */
export function templateOf(
  library: Library,
  asset: AssetHandle,
  data: EntityList,
  path?: Path,
  outer?: readonly string[],
): Template {
  const known = compiled.get(data);
  if (known?.findKind === library.findKind && isCurrent(library, known.template)) return known.template;
  const { findKind } = library;
  const chain = [...(outer ?? []), asset.name];
  const prefab = (name: string): Nested | Complaint => nested(library, name, chain);
  const { template, mistakes } = compile(data.entities, { findKind, chain, prefab });
  refuseMistakes(
    asset,
    mistakes.map((mistake) => ({ ...mistake, path: [...(path ?? []), ...mistake.path] })),
  );
  compiled.set(data, { template, findKind });
  return template;
}

/** Reading each prefab again also makes one whose bundle has gone fail, as it would with nothing kept. */
function isCurrent(library: Library, { sources }: Template): boolean {
  if (sources.size > 0) for (const [asset, data] of sources) if (library.read(asset) !== data) return false;
  return true;
}

function nested(library: Library, name: string, chain: readonly string[]): Nested | Complaint {
  for (const kind of ['prefab', 'model'] as const) {
    const asset = assetHandle(kind, name);
    const data = readIfAny(library, asset);
    if (data) return { asset, data, template: templateOf(library, asset, data, [], chain) };
  }
  return {
    code: 'prefab-unknown',
    problem: `no prefab or model "${name}".`,
    remedy: 'Name one in content/.',
  };
}

function readIfAny(library: Library, asset: AssetHandle): EntityList | undefined {
  try {
    return library.read<EntityList>(asset);
  } catch (thrown) {
    if (thrown instanceof TickwrightError && thrown.code === 'asset-unknown') return undefined;
    throw thrown;
  }
}
