import type { AssetKind, Manifest } from '../../core/assets/index.ts';
import { suggest } from '../../core/errors/index.ts';
import type { Complaint } from '../../core/formats/index.ts';

/** What is wrong with giving this name where an asset of one of these kinds is wanted, if anything. */
export function missingAsset(
  { assets }: Manifest,
  name: string,
  kinds: readonly AssetKind[],
): Complaint | undefined {
  const found = Object.hasOwn(assets, name) ? assets[name]!.kind : undefined;
  if (found && kinds.includes(found)) return undefined;
  const names = Object.keys(assets).filter((other) => kinds.includes(assets[other]!.kind));
  const wanted = kinds.join(' or ');
  const remedy = names.length > 0 ? suggest(name, names) : `Add the ${wanted} to content/.`;
  if (!found) return { code: 'asset-unknown', problem: `no ${wanted} "${name}".`, remedy };
  return {
    code: 'asset-kind',
    problem: `expected an asset of kind ${wanted}, found the ${found} "${name}".`,
    remedy,
  };
}
