import { statSync } from 'node:fs';
import { join } from 'node:path';
import { TickwrightError } from '../../../../core/errors/index.ts';
import { optional, string } from '../../../../core/schema/index.ts';
import { CONTENT_FOLDER, type CookResult, type Source } from '../../../cook/index.ts';
import type { FileDetails, ImportSettings, ListedFile } from '../../line/assets.ts';
import { sketchOf } from '../../line/schema-sketch.ts';
import { grouped } from '../../line/grouped.ts';
import { checkInContent, extensionOf } from './places.ts';
import type { ProjectFiles } from './project-files.ts';
import { referencesOf, usesOf } from './references.ts';

type Cooked = Pick<CookResult, 'problems' | 'reports'>;

const BUNDLE = optional(string('', { maxLength: 100, about: 'A group that the rules load later.' }));

export function listAssets(project: ProjectFiles, { problems, reports }: Cooked): ListedFile[] {
  const { sources } = project.inventory;
  const byFile = grouped(problems, ({ file }) => file);
  const sidecars = new Set(Array.from(sources.values(), ({ sidecar }) => sidecar));
  const paths = new Set([...project.folders, ...project.files, ...sources.keys()]);
  return [...paths]
    .filter((path) => path.startsWith(`${CONTENT_FOLDER}/`) && !sidecars.has(path))
    .map((path): ListedFile => {
      if (project.folders.has(path)) return { path, name: path, kind: 'folder', extension: '', size: 0 };
      const source = sources.get(path);
      const own = [path, source?.sidecar].flatMap((file) => byFile.get(file!) ?? []);
      const warnings = (source && reports.get(source.name)?.warnings) ?? [];
      return {
        path,
        name: source?.name ?? path,
        kind: source?.importer.kind ?? 'file',
        extension: extensionOf(project, path),
        size: statSync(join(project.root, path), { throwIfNoEntry: false })?.size ?? 0,
        ...(own.length > 0 && { problems: own.map(({ problem, remedy }) => `${problem} ${remedy}`) }),
        ...(warnings.length > 0 && { warnings }),
      };
    });
}

export function detailsOf(project: ProjectFiles, { reports }: Cooked, path: string): FileDetails {
  checkInContent(path);
  const source = project.inventory.sources.get(path);
  return {
    facts: (source && reports.get(source.name)?.facts) ?? {},
    uses: usesOf(referencesOf(project), new Set(project.filesOf(path))),
    settings: source && settingsOf(project, source),
  };
}

function settingsOf({ inventory }: ProjectFiles, source: Source): ImportSettings | undefined {
  try {
    const { text, bundle = null } = inventory.settings.of({ ...source, sidecar: undefined });
    const sketch = sketchOf(source.importer.settings);
    return {
      schema: { ...sketch, parts: { ...sketch.parts, bundle: sketchOf(BUNDLE) } },
      inherited: { ...JSON.parse(text), bundle },
      sidecar: source.sidecar ?? `${source.path}.json`,
      hasSidecar: source.sidecar !== undefined,
    };
  } catch (thrown) {
    // A mistake in the project's own settings is among the asset's problems.
    if (thrown instanceof TickwrightError) return undefined;
    throw thrown;
  }
}
