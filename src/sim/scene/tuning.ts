import type { AssetHandle } from '../../core/assets/index.ts';
import { resource } from '../../core/ecs/index.ts';
import { fail } from '../../core/errors/index.ts';
import {
  acceptTuning,
  placedProblem,
  placeOf,
  refuseMistakes,
  tuningKindName,
  type TuningData,
} from '../../core/formats/index.ts';
import type { Fields, Frozen, Path, Values } from '../../core/schema/index.ts';
import type { Tick } from '../schedule/index.ts';

/** What `tuning` declares: a file of values that is checked against some fields. */
export interface Tuning<F extends Fields> {
  /** The file's values, with defaults for those that it leaves out. */
  read(tick: Pick<Tick, 'read'>): Frozen<Values<F>>;
  /**
   * Throws `tuning-invalid`, for a mistake that no schema can see, such as a name that nothing has. The error names the
   * file and `path`, which starts inside `values`.
   */
  fail(path: Path, problem: string, remedy: string): never;
}

/**
 * Declares what a `.tuning.json` file holds, once for each file. `read(tick)` gives its values, with defaults for
 * those that it leaves out.
 */
export function tuning<F extends Fields>(file: AssetHandle<'tuning'>, fields: F): Tuning<F> {
  if (file?.kind !== 'tuning')
    fail('tuning-expected', 'tuning() was given no tuning file.', 'Pass a *.tuning.json from `content`.');
  const kind = resource(tuningKindName(file.name), fields);
  const checked = new WeakMap<TuningData, unknown>();
  return {
    read(tick) {
      const data = tick.read<TuningData>(file);
      if (!checked.has(data)) {
        const { values, mistakes } = acceptTuning(kind, data);
        refuseMistakes(file, mistakes);
        checked.set(data, frozen(values));
      }
      return checked.get(data) as Frozen<Values<F>>;
    },
    fail(path, problem, remedy) {
      const mistake = { code: 'tuning-invalid', path: ['values', ...path], problem, remedy };
      return fail(mistake.code, placedProblem(placeOf(file), mistake), remedy);
    },
  };
}

/** Maps and typed arrays can't be frozen, so only their types guard them. */
function frozen(value: unknown): unknown {
  if (value instanceof Map) value.forEach(frozen);
  else if (typeof value === 'object' && value !== null && !ArrayBuffer.isView(value))
    Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}
