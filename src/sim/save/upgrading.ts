import { fail, messageOf } from '../../core/errors/index.ts';
import type { Bag } from '../../core/schema/index.ts';
import type { Adjustments } from './adjustments.ts';
import { Conversion, type Shape } from './conversion.ts';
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

/** Takes one event through its steps. */
export function upgradeValue(
  saved: Bag,
  steps: readonly Upgrade[],
  present: Shape,
  adjustments: Adjustments,
): Bag {
  const upgraded = steps.reduce((old, step, at) => {
    const conversion = new Conversion(step, schemasAfter(steps, at, present), adjustments);
    return { ...old, ...blaming(step, () => conversion.run((name) => old[name], Object.keys(old))) };
  }, saved);
  return withoutSpent(upgraded, steps, present);
}

/** Takes a table through its steps. Only the columns that they touch are turned into rows. */
export function upgradeColumns(
  saved: Columns,
  rows: number,
  steps: readonly Upgrade[],
  present: Shape,
  adjustments: Adjustments,
): Columns {
  const upgraded = steps.reduce((fields, step, at): Columns => {
    const before = new Map(Object.entries(fields));
    const names = [...before.keys()];
    const later = schemasAfter(steps, at, present);
    const cell = (name: string, row: number): unknown => {
      const column = before.get(name);
      return column && cellOf(column, row);
    };
    const written = new Map<string, unknown[]>();
    for (let row = 0; row < rows; row++) {
      // A struct's cell is made anew each time, and a conversion goes by identity.
      const cells = new Map(step.reads.names.map((name) => [name, cell(name, row)]));
      const conversion = new Conversion(step, later, adjustments);
      const changes = blaming(step, () =>
        conversion.run((name) => cells.get(name) ?? cell(name, row), names),
      );
      for (const [name, value] of Object.entries(changes)) {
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
  }, saved);
  return withoutSpent(upgraded, steps, present);
}

function schemasAfter(steps: readonly Upgrade[], at: number, present: Shape): Shape[] {
  return [...steps.slice(at + 1).map(({ reads }) => reads), present];
}

function blaming({ name, from }: Upgrade, work: () => Bag): Bag {
  try {
    return work();
  } catch (cause) {
    const problem = `The upgrade of ${name} from version ${from} failed: ${messageOf(cause)}`;
    return fail('migration-failed', problem, 'Mend it; the save is unchanged.', { cause });
  }
}

/** Leaves out the old fields that a step has read, which were not lost and so aren't to be reported. */
function withoutSpent<Value>(
  fields: Readonly<Record<string, Value>>,
  steps: readonly Upgrade[],
  present: Shape,
): Record<string, Value> {
  const isSpent = (name: string): boolean =>
    !present.names.includes(name) && steps.some(({ reads }) => reads.names.includes(name));
  return Object.fromEntries(Object.entries(fields).filter(([name]) => !isSpent(name)));
}
