import { fail } from '../../../core/errors/index.ts';
import {
  acceptTuning,
  nestingComplaint,
  tuningKindName,
  type AuthoredEntity,
  type Mistake,
} from '../../../core/formats/index.ts';
import type { Json, Path } from '../../../core/schema/index.ts';
import { CONFIG_FILE, parseConfig } from '../../../runtime/config/index.ts';
import { checkEntity, MIGRATIONS, readTuning, upgrade } from '../../scene-files/index.ts';
import { hostOf } from '../document/entity-tree.ts';
import type { DataFile, EntityFile, OpenFile } from '../document/files.ts';
import { pathText, sameJson } from '../document/json.ts';
import { assetNameOf, formatOf, prefabPath } from '../document/paths.ts';
import { complaintsOf, unplacedFile } from '../document/reading.ts';
import type { Transaction } from './transaction.ts';
import { ValueChecker, type Schemas } from './value-checker.ts';

type Files = ReadonlyMap<string, OpenFile>;

/** Refuses a batch for any mistake that it brings in. Those that were there before don't stand in its way. */
export function checkResult({ files, before }: Transaction, schemas: Schemas | undefined): void {
  for (const [file, old] of before.values) checkData(file, old, schemas);
  for (const [file, touched] of before.entities) {
    if (file.kind === 'prefab' && file.childrenOf(null).length !== 1)
      fail(
        'prefab-root',
        `${file.path} would not have one root.`,
        'Keep its first entity, and put all others under it.',
      );
    for (const [id, { entity: old }] of touched) {
      const entity = file.get(id);
      if (!entity || entity === old) continue;
      const place = (path: Path): string => `${file.path} "${entity.name ?? id}" ${pathText(path)}`.trimEnd();
      const source = unplacedFile(undefined, (path) => place(path.slice(2)));
      checkEntity(source, file.kind, Number(file.tree.previous(id) !== null), entity);
      if (file.kind === 'prefab' && entity.prefab !== old?.prefab)
        checkNesting(files, entity, [assetNameOf(file.path)], new Set());
      if (!schemas) continue;
      const mistakesOf = (one: AuthoredEntity): Mistake[] => entityMistakes(files, file, one, schemas);
      refuseNew(mistakesOf(entity), () => (old ? mistakesOf(old) : []), place);
    }
  }
}

function checkData(file: DataFile, old: Json, schemas: Schemas | undefined): void {
  const place = (path: Path): string => `${file.path} ${pathText(path)}`;
  const format = formatOf(file.path);
  if (format) upgrade(unplacedFile(file.value, place), MIGRATIONS[format]);
  const declared =
    format === 'tuning' ? schemas?.findKind(tuningKindName(assetNameOf(file.path))) : undefined;
  const mistakesOf = (value: Json): Mistake[] => {
    try {
      if (file.path === CONFIG_FILE) parseConfig(new TextEncoder().encode(JSON.stringify(value)));
      const values = format === 'tuning' && readTuning(unplacedFile(value, place));
      return declared ? acceptTuning(declared, { values }, schemas!.checkAsset).mistakes : [];
    } catch (thrown) {
      // Its line and column are those of the text above, which nobody sees.
      return complaintsOf(thrown).map((one) => ({
        ...one,
        problem: one.problem.slice(file.path.length).replace(/^(:\d+)* /, ''),
        path: [],
      }));
    }
  };
  refuseNew(
    mistakesOf(file.value),
    () => mistakesOf(old),
    (path) => place(path).trimEnd(),
  );
}

function refuseNew(
  mistakes: readonly Mistake[],
  listOld: () => readonly Mistake[],
  place: (path: Path) => string,
): void {
  const old = mistakes.length === 0 ? [] : listOld();
  const fresh = mistakes.find(
    ({ path, problem }) => !old.some((one) => one.problem === problem && sameJson(one.path, path)),
  );
  if (fresh) fail(fresh.code, `${place(fresh.path)}: ${fresh.problem}`, fresh.remedy);
}

function entityMistakes(files: Files, file: EntityFile, entity: AuthoredEntity, schemas: Schemas): Mistake[] {
  const checker = new ValueChecker(schemas, (path) => mayExist(files, file, path));
  if (entity.parent !== undefined) checker.entityById(entity.parent);
  for (const [inner, changes] of Object.entries(entity.overrides ?? {})) {
    checker.path = [];
    checker.entityById(`${entity.id}/${inner}`);
    checker.checkComponents(changes, ['overrides', inner]);
  }
  checker.checkComponents(entity, []);
  return checker.mistakes;
}

/** What lies inside a model, or a prefab that isn't open, gets the benefit of the doubt. */
function mayExist(files: Files, file: EntityFile, path: string): boolean {
  const host = file.get(hostOf(path));
  if (!host || host.id === path) return host !== undefined;
  if (host.prefab === undefined) return false;
  const prefab = files.get(prefabPath(host.prefab));
  return prefab?.kind !== 'prefab' || mayExist(files, prefab, path.slice(host.id.length + 1));
}

function checkNesting(
  files: Files,
  { prefab: name }: AuthoredEntity,
  chain: readonly string[],
  seen: Set<string>,
): void {
  if (name === undefined || seen.has(name)) return;
  const complaint = nestingComplaint(name, chain);
  if (complaint) fail(complaint.code, `${prefabPath(chain[0]!)}: ${complaint.problem}`, complaint.remedy);
  const prefab = files.get(prefabPath(name));
  if (prefab?.kind === 'prefab')
    for (const inner of prefab.entities) checkNesting(files, inner, [...chain, name], seen);
  seen.add(name);
}
