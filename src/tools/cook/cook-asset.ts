import { extname, join } from 'node:path';
import { JsonDocument } from '../../runtime/config/index.ts';
import type { Cache, CookedAsset } from './cache.ts';
import { ENGINE_PACKAGE } from './engine.ts';
import { digest, readLimited, relativePath } from './files.ts';
import { MAX_SETTINGS_BYTES } from './project-folder.ts';
import type { Source } from './sources.ts';

const MAX_SOURCE_BYTES = 128 * 2 ** 20;

/** Cooks one source, unless the cache has the result. `onDependency` is called even if cooking then fails. */
export async function cookAsset(
  root: string,
  { path, sidecar, importer }: Source,
  cache: Cache,
  onDependency: (path: string) => void,
): Promise<{ asset: CookedAsset; cached: boolean }> {
  const file = join(root, path);
  const bytes = readLimited(file, path, MAX_SOURCE_BYTES);
  const document = new JsonDocument(
    sidecar ?? `${path}.json`,
    sidecar ? readLimited(join(root, sidecar), sidecar, MAX_SETTINGS_BYTES) : Buffer.from('{}'),
  );
  const settings = document.accept(importer.settings);

  const recipe = [
    ENGINE_PACKAGE.version,
    importer.version,
    extname(path).toLowerCase(),
    digest(bytes),
    settings,
  ];
  // What a source's references mean depends on where it lies, so such a result is kept under its path too.
  const [anywhere, here] = [digest(JSON.stringify(recipe)), digest(JSON.stringify([recipe, path]))];
  const found = cache.find(anywhere) ?? cache.find(here);
  if (found) {
    Object.keys(found.dependencies).forEach(onDependency);
    return { asset: found, cached: true };
  }

  const files: string[] = [];
  const dependencies: Record<string, string> = {};
  const entry = await importer.cook({
    path,
    file,
    bytes,
    settings,
    rejectSetting: (field, problem, remedy) => document.reject(field, 'value-invalid', problem, remedy),
    dependOn(other) {
      const otherPath = relativePath(root, other);
      dependencies[otherPath] = cache.digestOf(otherPath);
      onDependency(otherPath);
    },
    emit(extension, data) {
      files.push(cache.store(extension, data));
      return files.at(-1)!;
    },
  });
  const asset = { entry, files, dependencies };
  cache.remember(Object.keys(dependencies).length === 0 ? anywhere : here, asset);
  return { asset, cached: false };
}
