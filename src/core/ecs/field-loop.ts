import { DEVELOPMENT } from '#mode';
import { columnBit } from './changes.ts';
import type { Column } from './column.ts';
import type { Place } from './layout.ts';
import type { Query } from './query.ts';
import type { Steps } from './slot-set.ts';

/*
 * The project loader gives a query's callback a twin: the same body inside its own loop, with
 * `at.x` rewritten as an element of a column. The loader knows no schemas, so the twin comes with a
 * plan of what it assumed. It runs only where the plan holds; otherwise the callback itself does.
 */

export interface LoopPlan {
  /** Which argument has the field, the field's path, and whether the body sets it. */
  readonly fields: readonly (readonly [argument: number, path: string, written: boolean])[];
  /** The argument that the body uses as a whole, which must be the entity; -1 for none. */
  readonly whole: number;
}

/** What the twin knows of the loop that it runs. */
export interface Walk extends Steps {
  /** An online world puts in its place one that has only `storage` and `matches`. */
  readonly query: Query;
  readonly terms: Query['arguments'];
  readonly binding: Binding | null | undefined;
  /** Whether a slot is its row in every argument's store, until the loop ends. */
  readonly isDirect: boolean;
  /** The same, and none of them has `setRows`. */
  readonly isUnwatched: boolean;
  /** Set before an exception leaves the loop. */
  failedAt: number;
}

export interface CompiledCallback {
  readonly plan?: LoopPlan;
  /** `columns` has one for each of the plan's fields. */
  readonly loop?: (walk: Walk, columns: readonly Column[], context: unknown) => void;
}

export interface Binding {
  readonly columns: readonly Column[];
  /** For each argument, a bit for each column that the loop sets. */
  readonly written: readonly number[];
  /** Called when what is about to be stored in a column is no number. */
  refuse(column: number, value: unknown): void;
}

/** Null if the callback itself must run. */
export function bindLoop(query: Query, plan: LoopPlan): Binding | null {
  let binding = query.bindings?.get(plan);
  if (binding === undefined) (query.bindings ??= new WeakMap()).set(plan, (binding = resolve(query, plan)));
  return binding;
}

function resolve(query: Query, { fields, whole }: LoopPlan): Binding | null {
  if (whole >= 0 && whole !== query.arguments.length) return null;
  // Observers learn of an optional component's writes entity by entity, which the twin would skip.
  if (query.arguments.some(({ optional, writable }) => optional && writable)) return null;
  const columns: Column[] = [];
  const places: Place[] = [];
  const writtenColumns = query.arguments.map(() => 0);
  for (const [index, path, written] of fields) {
    const argument = query.arguments[index];
    if (!argument || argument.optional || (written && !argument.writable)) return null;
    let place: Place | undefined = argument.store.kind.layout.root;
    for (const name of path.split('.')) place = place?.sort === 'struct' ? place.fields.get(name) : undefined;
    if (place?.sort !== 'scalar' || !place.plain) return null;
    // Development reports a fraction or an overflow that an integer field would lose.
    if (DEVELOPMENT && written && place.schema.kind === 'integer') return null;
    columns.push(argument.store.columns[place.index]!);
    places.push(place);
    if (written) writtenColumns[index]! |= columnBit(place.index);
  }
  function refuse(column: number, value: unknown): void {
    if (DEVELOPMENT) places[column]!.intake.expected('a number', value);
  }
  return { columns, written: writtenColumns, refuse };
}
