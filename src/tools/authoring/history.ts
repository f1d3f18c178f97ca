import { sameJson } from './document/json.ts';
import type { Operation } from './operations/operations.ts';

/** One thing to undo or redo. */
export interface Step {
  readonly id: string;
  readonly name: string;
  /** What takes the documents to the other side of it. */
  readonly operations: readonly Operation[];
  readonly save: boolean;
  /** Set while later batches may still join it. */
  readonly merge?: string;
}

/** The nearest step and those beyond it. It is never changed, so keeping an earlier history costs nothing. */
export type Steps = { readonly step: Step; readonly rest: Steps } | undefined;

export interface History {
  readonly done: Steps;
  readonly undone: Steps;
}

/** The history after a batch, whose inverse `step` holds. */
export function withStep({ done }: History, step: Step): History {
  if (step.merge === undefined || done?.step.merge !== step.merge)
    return { done: { step, rest: done }, undone: undefined };
  const earlier = done.step.operations;
  // A drag sets the same things again and again, and only the first values are needed to undo it.
  const isCovered = step.operations.every((operation, at) => overwrites(earlier[at], operation));
  const operations = isCovered ? earlier : [...step.operations, ...earlier];
  const joined = { ...done.step, operations, save: done.step.save || step.save };
  return { done: { step: joined, rest: done.rest }, undone: undefined };
}

/** Nearest first. */
export function listOf(steps: Steps): Step[] {
  const list = [];
  for (let at = steps; at; at = at.rest) list.push(at.step);
  return list;
}

export function stepsOf(list: readonly Step[]): Steps {
  return list.reduceRight<Steps>((rest, step) => ({ step, rest }), undefined);
}

function overwrites(a: Operation | undefined, b: Operation): boolean {
  if (a?.file !== b.file) return false;
  if (a.op === 'set' && b.op === 'set') return a.id === b.id && sameJson(a.path, b.path);
  return (
    a.op === 'setJson' &&
    b.op === 'setJson' &&
    a.value !== undefined &&
    b.value !== undefined &&
    sameJson(a.path, b.path)
  );
}
