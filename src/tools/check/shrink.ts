import { TickwrightError } from '../../core/errors/index.ts';
import { Intake, type Fields, type Json, type StructSchema } from '../../core/schema/index.ts';
import type { Project } from '../../runtime/game/index.ts';
import { DOWN, IDLE, PRESSED, RELEASED, type ActionValues, type AnyActions } from '../../sim/input/index.ts';
import type { TickInput } from '../../sim/simulation/index.ts';
import type { Fault } from './faults.ts';
import { play, type Run } from './run.ts';

type Change = (input: TickInput) => TickInput;

const LISTS = ['commands', 'joins', 'leaves'] as const;
/** How many of the values that an action took are tried as ones to hold throughout. */
const HELD_TRIES = 8;

/** Looks for the shortest, and then the plainest, run that shows the same fault. It stops when `mayGoOn` says so. */
export function shrink(
  project: Project,
  run: Run,
  fault: Fault,
  mayGoOn: () => boolean,
): { run: Run; fault: Fault } {
  const shrinker = new Shrinker(project, run, fault, mayGoOn);
  for (let before; before !== shrinker.run;) {
    before = shrinker.run;
    shrinker.dropTicks();
    shrinker.simplifyOrigin();
    shrinker.dropInputs();
    shrinker.holdActions();
    shrinker.simplifyCommands();
  }
  return { run: shrinker.run, fault: shrinker.fault };
}

class Shrinker {
  run: Run;
  fault: Fault;
  readonly #project: Project;
  readonly #mayGoOn: () => boolean;
  /** Where each action's values start and end among a player's. */
  readonly #spans: (readonly [number, number])[] = [];

  constructor(project: Project, run: Run, fault: Fault, mayGoOn: () => boolean) {
    this.run = run;
    this.fault = fault;
    this.#project = project;
    this.#mayGoOn = mayGoOn;
    for (const { kind } of Object.values(project.rules.actions.spec)) {
      const from = this.#spans.at(-1)?.[1] ?? 0;
      this.#spans.push([from, from + IDLE[kind].length]);
    }
  }

  dropTicks(): void {
    this.#eachRange((inputs, from, to) => inputs.toSpliced(from, to - from));
    // Ticks can also go if what was sent in them waits for the next.
    this.#eachRange((inputs, from, to) => {
      const lists = LISTS.map((list) => [
        list,
        inputs.slice(from, to + 1).flatMap((input): readonly unknown[] => input[list] ?? []),
      ]);
      return to < inputs.length
        ? inputs.toSpliced(from, to + 1 - from, { ...inputs[to], ...Object.fromEntries(lists) })
        : inputs;
    });
  }

  dropInputs(): void {
    for (const list of LISTS) this.#changeRanges((input) => ({ ...input, [list]: [] }));
    this.#changeRanges((input) => ({ ...input, actions: [] }));
    const { idle } = this.#project.rules.actions;
    for (const player of this.#players())
      for (const span of this.#spans) this.#changeRanges(setting(player, span, idle, idle));
    for (let at = 0; at < this.run.inputs.length; at++) {
      for (const list of LISTS) {
        for (let item = this.run.inputs[at]?.[list]?.length ?? 0; item-- > 0;)
          this.#changeAt(at, (input) => ({ ...input, [list]: input[list]!.toSpliced(item, 1) }));
      }
    }
  }

  /** Wandering reaches a wall late, and one held key reaches it soon. */
  holdActions(): void {
    const { idle } = this.#project.rules.actions;
    for (const player of this.#players()) {
      for (const span of this.#spans) {
        const taken = this.run.inputs.toReversed().map(({ actions }) => actions?.[player] ?? idle);
        const distinct = new Map(taken.map((values) => [JSON.stringify(values.slice(...span)), values]));
        const plainest = [...distinct].toSorted(([a], [b]) => a.length - b.length).slice(0, HELD_TRIES);
        for (const [, values] of plainest)
          this.#try({ ...this.run, inputs: this.run.inputs.map(setting(player, span, values, idle)) });
      }
    }
  }

  simplifyOrigin(): void {
    const attempt = (change: Partial<Run['origin']>): boolean =>
      this.#try({ ...this.run, origin: { ...this.run.origin, ...change } });
    attempt({ players: [0] });
    for (const player of this.run.origin.players)
      if (player !== 0) attempt({ players: this.run.origin.players.filter((other) => other !== player) });
    attempt({ seed: '0' });
    this.#simplify(this.#project.rules.setup, this.run.origin.setup, (setup) => attempt({ setup }));
  }

  simplifyCommands(): void {
    for (let at = 0; at < this.run.inputs.length; at++) {
      this.run.inputs[at]!.commands?.forEach(({ name, args }, item) => {
        const attempt = (change: object): boolean =>
          this.#changeAt(at, (input) => ({
            ...input,
            commands: input.commands!.with(item, { ...input.commands![item]!, ...change }),
          }));
        attempt({ player: 0 });
        this.#simplify(this.#project.rules.commands.get(name)!.schema, args, (simpler) =>
          attempt({ args: simpler }),
        );
      });
    }
  }

  #simplify(schema: StructSchema<Fields, unknown>, value: Json, attempt: (simpler: Json) => boolean): void {
    const defaults = schema.encode(schema.accept({}, new Intake('defaults')));
    for (const simpler of simplerThan(value, defaults))
      if (isAccepted(schema, simpler) && attempt(simpler)) return this.#simplify(schema, simpler, attempt);
  }

  #players(): Set<number> {
    return new Set(
      this.run.inputs.flatMap(({ actions = [] }) =>
        actions.flatMap((values, player) => (values ? player : [])),
      ),
    );
  }

  #changeAt(at: number, change: Change): boolean {
    const { origin, inputs } = this.run;
    return at < inputs.length && this.#try({ origin, inputs: inputs.with(at, change(inputs[at]!)) });
  }

  #changeRanges(change: Change): void {
    this.#eachRange((inputs, from, to) =>
      inputs.map((input, at) => (at >= from && at < to ? change(input) : input)),
    );
  }

  /** Tries an edit on the whole run, on its halves, and so on down to single ticks. */
  #eachRange(edit: (inputs: readonly TickInput[], from: number, to: number) => readonly TickInput[]): void {
    for (let size = this.run.inputs.length; size >= 1; size = size > 1 ? Math.ceil(size / 2) : 0) {
      for (let from = 0; from < this.run.inputs.length && this.#mayGoOn();) {
        const { origin, inputs } = this.run;
        this.#try({ origin, inputs: edit(inputs, from, from + size) });
        if (this.run.inputs.length === inputs.length) from += size;
      }
    }
  }

  /** Keeps a run if it shows the fault and is simpler. */
  #try({ origin, inputs: edited }: Run): boolean {
    if (!this.#mayGoOn()) return false;
    const { actions } = this.#project.rules;
    const inputs = withEdges(edited, actions);
    if (JSON.stringify({ origin, inputs }) === JSON.stringify(this.run)) return false;
    const fault = play(this.#project, origin, ({ tick }) => inputs[tick]);
    if (fault?.signature !== this.fault.signature) return false;
    const run = { origin, inputs: inputs.slice(0, fault.tick) };
    const [now, before] = [sizeOf(run, actions), sizeOf(this.run, actions)];
    if ((now.map((size, at) => size - before[at]!).find(Boolean) ?? 0) >= 0) return false;
    this.run = run;
    this.fault = fault;
    return true;
  }
}

/** Measures to compare in turn. Every step lowers them, so shrinking ends. */
function sizeOf({ origin, inputs }: Run, { idle }: AnyActions): number[] {
  const sum = (measure: (input: TickInput, at: number) => number): number =>
    inputs.reduce((total, input, at) => total + measure(input, at), 0);
  const moves = inputs.map(({ actions = [] }) =>
    actions.flatMap(
      (values, player) =>
        values?.flatMap((value, at) => (value === idle[at] ? [] : `${player} ${at} ${value}`)) ?? [],
    ),
  );
  const data = [origin, inputs.map(({ commands }) => commands ?? [])];
  let magnitude = 0;
  const { length } = JSON.stringify(data, (_, value: unknown) => {
    magnitude += typeof value === 'number' ? Math.abs(value) : 0;
    return value;
  });
  return [
    inputs.length,
    sum((input) => LISTS.reduce((count, list) => count + (input[list]?.length ?? 0), 0)),
    sum((_, at) => moves[at]!.filter((move) => !moves[at - 1]?.includes(move)).length),
    moves.flat().length,
    length,
    magnitude,
  ];
}

function setting(
  player: number,
  [from, to]: readonly [number, number],
  source: ActionValues,
  idle: ActionValues,
): Change {
  return (input) => {
    const actions = [...(input.actions ?? [])];
    actions[player] = (actions[player] ?? idle).map((value, at) =>
      at >= from && at < to ? source[at]! : value,
    );
    return { ...input, actions };
  };
}

/** Works out presses and releases again from what is down, so that an edited run is one that a person could play. */
function withEdges(inputs: readonly TickInput[], { spec, idle }: AnyActions): TickInput[] {
  const isButton = Object.values(spec).flatMap(({ kind }) => IDLE[kind].map(() => kind === 'button'));
  return inputs.map((input, tick) => {
    const [now = [], before = []] = [input.actions, inputs[tick - 1]?.actions];
    const actions = Array.from({ length: Math.max(now.length, before.length) }, (_, player) => {
      const values = (now[player] ?? idle).map((value, at) => {
        if (!isButton[at]) return value;
        const wasDown = Number(before[player]?.[at]) & DOWN;
        return Number(value) & DOWN ? DOWN | (wasDown ? 0 : PRESSED) : wasDown ? RELEASED : 0;
      });
      return values.every((value, at) => value === idle[at]) ? null : values;
    });
    return { ...input, actions: actions.slice(0, actions.findLastIndex(Boolean) + 1) };
  });
}

function* simplerThan(value: Json, fallback: Json | undefined): Generator<Json> {
  if (fallback !== undefined && fallback !== value) yield fallback;
  if (typeof value === 'number') {
    yield* [0, Math.trunc(value)];
    for (let step = Math.trunc(value / 2); step !== 0; step = Math.trunc(step / 2)) yield value - step;
  } else if (typeof value === 'string') yield* ['', value.slice(0, value.length >> 1), value.slice(1)];
  else if (Array.isArray(value)) {
    for (const at of value.keys()) yield value.toSpliced(at, 1);
    for (const [at, item] of value.entries())
      for (const simpler of simplerThan(item, undefined)) yield value.with(at, simpler);
  } else if (typeof value === 'object' && value !== null) {
    for (const [key, item] of Object.entries(value))
      for (const simpler of simplerThan(item, Object(fallback)[key])) yield { ...value, [key]: simpler };
  }
}

function isAccepted(schema: StructSchema<Fields, unknown>, value: Json): boolean {
  try {
    schema.accept(value, new Intake('value', { strict: true, encoded: true }));
    return true;
  } catch (thrown) {
    if (thrown instanceof TickwrightError) return false;
    throw thrown;
  }
}
