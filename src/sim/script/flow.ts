// The steps that hold others.
import { fail, suggest } from '../../core/errors/index.ts';
import { SLACK } from '../animation/index.ts';
import { checkImmediate } from '../timers/index.ts';
import { behavioursOf, isStep, type Behaviour, type Callback, type StepList } from './step.ts';

type List = StepList<never>;

export function series(steps: List, kind = 'series'): Behaviour {
  return {
    kind,
    children: behavioursOf(steps),
    begin: (run, { children }, since) => children[0] && run.open(children[0], since),
    advance(run, node) {
      let ended: number | undefined = run.startOf(node);
      for (let child = run.childOf(node); child; child = child.next) {
        ended = run.advance(child);
        if (ended === undefined) break;
        // It starts when the other ended, which may be within the tick, so that a long chain doesn't drift.
        if (child.next) run.open(child.next, ended);
      }
      return ended;
    },
  };
}

export function branch(
  choose: Callback<never, unknown>,
  first: List | Readonly<Record<string, List>>,
  otherwise: List = [],
): Behaviour {
  checkImmediate("A branch's function", choose);
  const isTest = Array.isArray(first) || isStep(first);
  const cases = (isTest ? { true: first, false: otherwise } : first) as Record<string, List>;
  const names = Object.keys(cases);
  return {
    kind: 'branch',
    children: names.map((name) => series(cases[name]!, `case ${name}`)),
    isUnordered: true,
    begin(run, { children }, since) {
      const choice = run.resolve(choose);
      const name = String(isTest ? Boolean(choice) : choice);
      const chosen =
        children[names.indexOf(name)] ??
        fail('sequence-invalid', `A branch has no case "${name}".`, suggest(name, names));
      run.open(chosen, since);
    },
    advance(run, node) {
      const child = run.childOf(node);
      return child ? run.advance(child) : run.startOf(node);
    },
  };
}

function lanes(kind: 'together' | 'race', lists: readonly List[]): Behaviour {
  const [only] = lists;
  if (lists.length === 1 && Array.isArray(only) && only.length > 1) {
    const problem = `${kind}() has one list, whose steps would run one after another.`;
    fail('sequence-invalid', problem, `Write ${kind}(a, b), or spread the list.`);
  }
  return {
    kind,
    children: lists.map((steps) => series(steps)),
    isUnordered: true,
    begin: (run, { children }, since) => children.forEach((child) => run.open(child, since)),
    advance(run, node) {
      const { children } = node;
      let latest = run.startOf(node);
      for (let i = 0; i < children.length && !run.isHalted; i++) {
        const ended = run.placeOf(children[i]!) && run.advance(children[i]!);
        if (ended !== undefined && kind === 'race') return ended;
        latest = Math.max(latest, ended ?? 0);
      }
      return run.childOf(node) ? undefined : latest;
    },
  };
}

export const together = (...lists: List[]): Behaviour => lanes('together', lists);
export const race = (...lists: List[]): Behaviour => lanes('race', lists);

type Limit = number | Callback<never, boolean | number>;

export function repeat(...args: [List] | [Limit, List]): Behaviour {
  const [limit, steps] = args.length === 1 ? [Infinity, args[0]] : args;
  if (args.length > 2 || typeof limit === 'object')
    fail(
      'sequence-invalid',
      'A loop takes its steps as one list.',
      'Write repeat([a, b]) or repeat(3, [a, b]).',
    );
  checkImmediate("A loop's limit", limit);
  return {
    kind: 'repeat',
    given: limit,
    children: [series(steps)],
    advance(run, node) {
      const body = node.children[0]!;
      let isCounted = false;
      for (let start = run.startOf(node), waits = false; ;) {
        const isNewPass = !run.placeOf(body);
        if (isNewPass) {
          const answer = run.resolve<boolean | number>(limit);
          if (!(typeof answer === 'number' ? run.placeOf(node)!.value < answer : answer)) return start;
          isCounted = Number.isFinite(answer);
          if (waits || run.isHalted) return undefined;
          run.open(body, start);
        }
        const ended = run.advance(body);
        if (ended === undefined) return undefined;
        run.update(node, { value: run.placeOf(node)!.value + 1 });
        // A loop with no set end, whose pass took no time, goes on in the next tick.
        waits = isNewPass && !isCounted && ended - start < SLACK;
        start = ended;
      }
    },
  };
}
