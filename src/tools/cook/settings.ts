import { join } from 'node:path';
import type { Bag, Path } from '../../core/schema/index.ts';
import { JsonDocument } from '../../runtime/config/index.ts';
import { readLimited } from './files.ts';
import { MAX_SETTINGS_BYTES } from './project-folder.ts';
import type { Source } from './sources.ts';

export interface AssetSettings {
  readonly values: unknown;
  readonly bundle: string | undefined;
  reject(field: Path, problem: string, remedy: string): never;
}

export function settingsOf(root: string, { path, sidecar, importer }: Source): AssetSettings {
  const document = new JsonDocument(
    sidecar ?? `${path}.json`,
    sidecar ? readLimited(join(root, sidecar), sidecar, MAX_SETTINGS_BYTES) : Buffer.from('{}'),
  );
  const { bundle, ...rest } = document.value as Bag;
  return {
    values: document.accept(importer.settings, [], bundle === undefined ? document.value : rest),
    bundle: bundle as string | undefined,
    reject: (field, problem, remedy) => document.reject(field, 'value-invalid', problem, remedy),
  };
}
