import { childOf, component, type Component, type Kind, type WorldReader } from '../../core/ecs/index.ts';
import { checkOptions, fail } from '../../core/errors/index.ts';
import {
  Hasher,
  Intake,
  number,
  struct,
  type Entity,
  type Fields,
  type Inits,
  type StructSchema,
  type Values,
} from '../../core/schema/index.ts';
import { needsSystem, system, type System, type Tick } from '../schedule/index.ts';
import { helpersOf } from './helpers.ts';
import { checkDeclaration, declare } from './registry.ts';

/** A named pure function that can run on another thread. */
export interface Job<Input = never, Result = unknown> {
  /** Unique in a game. */
  readonly name: string;
  /** Computes it in place, at once. */
  run(input: Input): Result;
  /** @internal Checks an input or a result, and copies it. One that has `crossed` between threads names its assets. */
  readonly accept?: (part: 'input' | 'result', value: unknown, crossed?: boolean) => object;
}

/** A job that rules can start. Its input is state while it waits, so it has schemas. */
export interface JobDefinition<Input extends Fields, Result extends Fields> {
  readonly input: Input;
  readonly result: Result;
  /** It must depend on its input alone, of which it gets a copy. */
  run(input: Values<Input>): Inits<NoInfer<Result>>;
}

/** When a job's result enters the rules, and how much it matters until then. */
export interface StartJobOptions {
  /** How many ticks from now the result enters. The default is 1. */
  readonly after?: number;
  /** The tick at which it enters, in place of `after`. */
  readonly at?: number;
  /** Workers take higher ones first. It can't affect play. The default is 0. */
  readonly priority?: number;
  /** The request becomes its child, and so is cancelled with it, and waits while it is inactive. */
  readonly owner?: Entity | null;
}

const START_OPTIONS = ['after', 'at', 'priority', 'owner'];

type RequestFields<Input extends Fields> = {
  due: ReturnType<typeof number>;
  priority: ReturnType<typeof number>;
  input: StructSchema<Input>;
};

/** A job that both the rules and the view can start. */
export interface RulesJob<Input extends Fields = Fields, Result extends Fields = Fields> extends Job<
  Inits<Input>,
  Values<Result>
> {
  /** The component of each request that waits. */
  readonly request: Component<RequestFields<Input>>;
  /** Asks for a result at a later tick. It returns the request, an entity: despawn it to cancel. */
  start(tick: Tick, input: Inits<Input>, options?: StartJobOptions): Entity;
  /** The system that takes each result at its due tick, in slot order. The request is gone by then. */
  onResult(
    take: (tick: Tick, result: Values<Result>, input: Values<Input>, owner: Entity | null) => void,
  ): System;
}

/**
 * Declares a job, in a file under `rules/`. With schemas, rules can start it too.
 *
 *     const grow = job('grow', { input: { seed: integer() }, result: { cells: blob(Uint8Array) }, run });
 *     const mesh = job('mesh', (blocks: Uint8Array) => quadsOf(blocks));
 */
export function job<Input, Result>(name: string, run: (input: Input) => Result): Job<Input, Result>;
export function job<Input extends Fields, Result extends Fields>(
  name: string,
  definition: JobDefinition<Input, Result>,
): RulesJob<Input, Result>;
export function job(name: string, second: Job['run'] | JobDefinition<Fields, Fields>): Job {
  const plain = typeof second === 'function';
  checkDeclaration(name, plain ? second : second?.run, "job('name', { input, result, run })");
  return declare(
    plain ? { name, run: (input: never) => settled(name, second(input)) } : rulesJob(name, second),
  );
}

function rulesJob(name: string, definition: JobDefinition<Fields, Fields>): RulesJob {
  if (!definition.input || !definition.result)
    fail('job-invalid', `The job "${name}" lacks a schema.`, 'Give it `input` and `result`, as fields.');
  const schemas = { input: struct(definition.input), result: struct(definition.result) };
  const accept = (part: 'input' | 'result', value: unknown, crossed = false): Values<Fields> =>
    schemas[part].accept(value, new Intake(`The job "${name}": ${part}`, { encoded: crossed }));
  const systemName = `${name}.onResult`;
  const request = needsSystem(
    systemName,
    component(`${name}.request`, { due: number(), priority: number(), input: schemas.input }),
  );
  const terms = [request] as const;
  const made: RulesJob = {
    name,
    request,
    accept,
    run: (input) => accept('result', settled(name, definition.run(accept('input', input)))),
    start(tick, input, options = {}) {
      checkOptions('option-invalid', `The job "${name}"`, options, START_OPTIONS);
      const { after = 1, at = tick.number + after, priority = 0, owner } = options;
      if (!Number.isSafeInteger(at) || at <= tick.number)
        fail('option-invalid', `The job "${name}" can't be due at tick ${at}.`, 'Give a later, whole tick.');
      checkPriority(name, priority);
      return tick.spawn(request({ due: at, priority, input }), ...(owner ? [childOf(owner)] : []));
    },
    onResult: (take) =>
      system(systemName, terms, (tick, { due }, entity) => {
        if (due > tick.number) return;
        const { input, key } = inputOf(tick, made, entity);
        const given = helpersOf.get(tick)?.resultOf(entity, key);
        const result = given ? accept('result', given, true) : made.run(input);
        const owner = tick.parentOf(entity);
        tick.despawn(entity);
        take(tick, result, input, owner);
      }),
  };
  Object.assign(request, { job: made });
  return made;
}

function settled<Result>(name: string, result: Result): Result {
  if (!(result instanceof Promise)) return result;
  return fail('job-async', `The job "${name}" returned a promise.`, 'A job cannot wait: remove `async`.');
}

export function checkPriority(name: string, priority: number): void {
  if (!Number.isFinite(priority))
    fail('option-invalid', `The job "${name}" has the priority ${priority}.`, 'Give a finite number.');
}

/** The job whose requests are of this kind, if they are any job's. */
export function jobOf(kind: Kind): RulesJob | undefined {
  return (kind as Kind & { readonly job?: RulesJob }).job;
}

/** A copy of a request's input, and a key that is equal for equal work. */
export function inputOf(
  world: WorldReader,
  job: RulesJob,
  entity: Entity,
): { input: Values<Fields>; key: string } {
  const { name, request, accept } = job;
  const input = accept!('input', world.get(entity, request).input) as Values<Fields>;
  const hasher = new Hasher();
  request.schema.fields.input.hash(input, hasher);
  return { input, key: name + hasher.finish() };
}
