import type { AssetHandle } from '../../core/assets/index.ts';
import type { Holdable } from '../../core/ecs/index.ts';
import { checkOptions, fail } from '../../core/errors/index.ts';
import { describeValue, type Fields, type Values } from '../../core/schema/index.ts';
import type { RulesJob } from '../jobs/index.ts';
import type { Tick } from '../schedule/index.ts';
import { checkImmediate } from '../timers/index.ts';
import type { CellDraft } from './generator.ts';
import type { Axes } from './grid.ts';

/** What every streaming takes. */
export interface StreamingOptions {
  /** A cell comes when its nearest point is this close to a viewer. */
  readonly distance: number;
  /** It goes when it is this much further than that from all of them. The default is half a cell. */
  readonly margin?: number;
  /** About how many entities come or go in one tick. The default is 256. */
  readonly perTick?: number;
  /** How many entities it counts as to begin on a cell. The default is 16. */
  readonly cellCost?: number;
  /** Components whose changes aren't worth keeping, such as an `Animator` that only loops. */
  readonly ignore?: readonly Holdable[];
  /** While it gives false every cell is away, and keeps its changes. */
  when?(tick: Tick): boolean;
}

/** Streams a scene that the cooker has cut into cells, while that scene is loaded. */
export interface SceneStreaming extends StreamingOptions {
  readonly scene: AssetHandle<'scene'>;
  /** How many seconds of a viewer's travel are fetched beforehand. The default is 4. */
  readonly ahead?: number;
}

/** Streams cells that a function fills. */
export interface GeneratedStreaming extends StreamingOptions {
  /** Use `'xy'` in 2D. The default is `'xz'`. */
  readonly axes?: Axes;
  /** The length of a cell's side. */
  readonly size: number;
  /** It must depend on its arguments alone, since it may be called for a cell any number of times. */
  generate(cell: CellDraft): void;
}

/** Streams cells whose heavy part a job computes beforehand. */
export interface JobStreaming<Input extends Fields, Result extends Fields> extends Omit<
  GeneratedStreaming,
  'generate'
> {
  /** It gets those of the cell's `x`, `y`, `z`, `size` and `seed` that its input declares. */
  readonly job: RulesJob<Input, Result>;
  /** How many ticks each job has. The default is 30. */
  readonly jobTicks?: number;
  /** How many jobs may be under way. The default is 8. */
  readonly jobsAtOnce?: number;
  generate(cell: CellDraft, result: Values<Result>): void;
}

export type AnyOptions = StreamingOptions & Partial<SceneStreaming & JobStreaming<Fields, Fields>>;

const SHARED = ['distance', 'margin', 'perTick', 'cellCost', 'ignore', 'when'];
const OF_SCENES = ['scene', 'ahead'];
const OF_GENERATORS = ['axes', 'size', 'generate', 'job', 'jobTicks', 'jobsAtOnce'];
const JOB_INPUTS = ['x', 'y', 'z', 'size', 'seed'];

export function checkStreaming(name: string, options: AnyOptions): void {
  if (typeof name !== 'string' || name === '' || typeof options !== 'object' || options === null)
    fail(
      'streaming-invalid',
      'A streaming lacks its name or its options.',
      "Write streaming('land', { … }).",
    );
  const subject = `The streaming "${name}"`;
  const refuse = (option: keyof AnyOptions, remedy: string): never =>
    fail('streaming-invalid', `${subject} has ${describeValue(options[option])} for \`${option}\`.`, remedy);
  const checkNumber = (option: keyof AnyOptions, least: number, isRequired = false): void => {
    const value = options[option];
    if (value === undefined ? isRequired : !(Number.isFinite(value) && (value as number) >= least))
      refuse(option, least > 0 && least < 1 ? 'Give a number above 0.' : `Give a number, ${least} or more.`);
  };
  const { scene, axes = 'xz', generate, job, jobTicks = 1, ignore = [], when } = options;
  checkOptions('streaming-invalid', subject, options, [
    ...SHARED,
    ...('scene' in options ? OF_SCENES : OF_GENERATORS),
  ]);
  checkNumber('distance', 0, true);
  for (const option of ['margin', 'cellCost', 'ahead'] as const) checkNumber(option, 0);
  for (const option of ['perTick', 'jobTicks', 'jobsAtOnce'] as const) checkNumber(option, 1);
  if (!Array.isArray(ignore) || !ignore.every((kind) => kind?.layout)) refuse('ignore', 'List components.');
  if (when !== undefined && typeof when !== 'function') refuse('when', 'Give (tick) => boolean.');
  if ('scene' in options) {
    if (scene?.kind !== 'scene') refuse('scene', 'Pass a scene from `content`.');
    return;
  }
  checkNumber('size', Number.MIN_VALUE, true);
  if (!['xy', 'xz', 'xyz'].includes(axes)) refuse('axes', "Give 'xy', 'xz' or 'xyz'.");
  if (typeof generate !== 'function') refuse('generate', 'Give a function that fills a cell, or a `scene`.');
  checkImmediate(`${subject}'s generator`, generate);
  if (!Number.isInteger(jobTicks)) refuse('jobTicks', 'Give a whole number.');
  if (
    job !== undefined &&
    !job?.request?.schema.fields.input.names.every((field) => JOB_INPUTS.includes(field))
  )
    refuse('job', `Give a job with schemas, whose input has only some of ${JOB_INPUTS.join(', ')}.`);
}
