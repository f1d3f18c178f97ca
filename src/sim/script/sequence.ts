import { event, write, type Component, type Writing } from '../../core/ecs/index.ts';
import { fail } from '../../core/errors/index.ts';
import { entity as entityField, string } from '../../core/schema/index.ts';
import type { Bag, Entity, Fields, Values } from '../../core/schema/index.ts';
import { system, type System, type Tick } from '../schedule/index.ts';
import { checkImmediate, dtOf } from '../timers/index.ts';
import { series } from './flow.ts';
import { Edit, outlineOf } from './outline.ts';
import { Run, sequenceFields, type SequenceKind } from './run.ts';
import { scripted, telling } from './scripted.ts';
import { nodesOf, type Node, type StepList } from './step.ts';
import { STEPS, type Steps } from './steps.ts';

type Held<F extends Fields> = F & ReturnType<typeof sequenceFields>;

/** What `sequence` declares: a component that takes its entity through the steps, and holds its place in them. */
export interface Sequence<F extends Fields = {}> extends Component<Held<F>> {
  /** What listing it among the rules' systems runs. */
  readonly systems: readonly System[];
}

/** A sequence has run to its end, and has removed itself. */
export const SequenceEnded = /* @__PURE__ */ (() =>
  event('SequenceEnded', { entity: entityField(), sequence: string() }))();

/**
 * Declares a component that takes its entity through some steps, over many ticks. Scenes attach it by name, and the
 * rules list it among their systems.
 */
export function sequence<F extends Fields>(
  name: string,
  fields: F,
  describe: (steps: Steps<Values<Held<NoInfer<F>>>>) => StepList<Values<Held<NoInfer<F>>>>,
): Sequence<F> {
  if (typeof describe !== 'function')
    fail(
      'sequence-invalid',
      `"${name}" has no steps.`,
      "Write sequence('Name', { … }, ({ wait }) => [wait(1)]).",
    );
  checkImmediate(`The function of "${name}"`, describe);
  const nodes = nodesOf(series(describe(STEPS as never)));
  const kind = scripted(name, fields, sequenceFields());
  return Object.assign(kind, { systems: systemsOf(kind, nodes) }) as object as Sequence<F>;
}

function systemsOf(kind: SequenceKind, nodes: readonly Node[]): System[] {
  const root = nodes[0]!;
  const outline = outlineOf(nodes);
  const terms = [write(kind)] as const;
  /** By the outline that each starts from. There is one for each version that a save or a reload has brought. */
  const edits = new Map<string, Edit>();

  function load(run: Run, self: Writing<SequenceKind>, entity: Entity, dt: number): void {
    run.load(self, entity, dt);
    const old = self.last.outline;
    if (old === outline) return;
    if (old !== '' && !edits.has(old)) edits.set(old, new Edit(old, nodes));
    run.places = edits.get(old)?.carry(run.places, run.before) ?? [];
    self.last.outline = outline;
  }

  function proceed(run: Run): void {
    const { tick, entity } = run;
    if (!run.placeOf(root)) run.open(root, run.before);
    if (run.advance(root) === undefined) return;
    tick.remove(entity, kind);
    tick.emit(SequenceEnded, { entity, sequence: kind.name });
  }

  /** The steps that were waiting each hear it once. Those that it leads to wait for the next. */
  function hear(tick: Tick, data: Bag, entity: Entity, hearers: ReadonlySet<Node | undefined>): void {
    // So the event that started a sequence doesn't also answer its first step.
    if (tick.get(entity, kind).last.outline === '') return;
    const run = new Run(tick, kind, nodes);
    load(run, tick.write(entity, kind), entity, 0);
    for (const place of run.places) {
      const node = (run.heard = nodes[place.step]!);
      if (!place.begun || !hearers.has(node) || run.placeOf(node) !== place) continue;
      if (node.step.awaits!.accepts(run, data) && !run.isHalted) proceed(run);
      if (run.isHalted) return;
    }
    run.store();
  }

  const listeners = new Map<string, { readonly system: System; readonly hearers: Set<Node> }>();
  for (const node of nodes) {
    const { awaits } = node.step;
    if (!awaits) continue;
    const hearers = new Set<Node>();
    const listener = telling(kind, awaits.event, awaits.audience, (...told) => hear(...told, hearers));
    if (!listeners.has(listener.name)) listeners.set(listener.name, { system: listener, hearers });
    listeners.get(listener.name)!.hearers.add(node);
  }

  const advancing = system(kind.name, (tick) => {
    const run = new Run(tick, kind, nodes);
    tick.each(terms, (self, entity) => {
      const dt = dtOf(tick, entity);
      if (dt === 0) return;
      load(run, self, entity, dt);
      if (!run.isWaiting) proceed(run);
      if (!run.isHalted) run.store();
    });
  });
  return [...Array.from(listeners.values(), (listener) => listener.system), advancing];
}
