import { fail, messageOf } from '../../core/errors/index.ts';
import { Intake, type Bag, type StructSchema } from '../../core/schema/index.ts';
import type { Lineage, Upgrade } from './migrations.ts';
import { cellOf, type Column, type Columns } from './tables.ts';

/** The steps between a saved version and the present one. */
export function stepsFor(lineage: Lineage, name: string, version: number): readonly Upgrade[] {
  const present = lineage.versionOf(name);
  if (version <= present) return lineage.chainOf(name).slice(version - 1);
  return fail(
    'save-too-new',
    `It holds version ${version} of ${name}, and this game reads up to ${present}.`,
    'Update the game.',
  );
}

/** The fields that a step changes in one value. */
export function convert(step: Upgrade, old: Bag): Bag {
  const { name, from, reads } = step;
  try {
    const changes = step.convert(
      reads.accept(old, new Intake(name, { encoded: true, outdated: true })) as never,
    );
    if (typeof changes !== 'object' || changes === null) throw new Error('It returned no fields.');
    return changes as Bag;
  } catch (error) {
    return fail(
      'migration-failed',
      `The upgrade of ${name} from version ${from} failed: ${messageOf(error)}`,
      'Mend it; the save is unchanged.',
      { cause: error },
    );
  }
}

/** Only the columns that the step reads are turned into rows. */
export function upgradeColumns(step: Upgrade, fields: Columns, rows: number): Columns {
  const before = new Map(Object.entries(fields));
  const cell = (name: string, row: number): unknown => {
    const column = before.get(name);
    return column && cellOf(column, row);
  };
  const written = new Map<string, unknown[]>();
  for (let row = 0; row < rows; row++) {
    const old: Bag = {};
    for (const name of step.reads.names) old[name] = cell(name, row);
    for (const [name, value] of Object.entries(convert(step, old))) {
      if (!written.has(name))
        written.set(
          name,
          Array.from({ length: rows }, (_, i) => cell(name, i)),
        );
      written.get(name)![row] = value;
    }
  }
  const columns = Array.from(written, ([name, data]): [string, Column] => [name, { type: 'values', data }]);
  return Object.fromEntries([...before, ...columns]);
}

/** Leaves out the old fields that a step has read, which were not lost and so aren't to be reported. */
export function withoutSpent<Value>(
  fields: Readonly<Record<string, Value>>,
  steps: readonly Upgrade[],
  present: Pick<StructSchema, 'names'>,
): Record<string, Value> {
  const isSpent = (name: string): boolean =>
    !present.names.includes(name) && steps.some(({ reads }) => reads.names.includes(name));
  return Object.fromEntries(Object.entries(fields).filter(([name]) => !isSpent(name)));
}
