import { fail, suggest } from '../../core/errors/index.ts';
import { NumberSchema, type Schema } from '../../core/schema/index.ts';
import type { Machine } from './state-machine.ts';

const STATE_KEYS = ['clip', 'loop', 'speed', 'x', 'y'];
const CONDITIONS = ['on', 'when', 'atEnd', 'after'] as const;
const TRANSITION_KEYS = ['from', 'except', 'to', 'fade', ...CONDITIONS];

/** Finds what the types would, for a game that has none, and what they can't. */
export function checkMachine(name: string, { parameters = {}, states, transitions = [] }: Machine): void {
  const refuse = (where: string, problem: string, remedy: string, code = 'machine-invalid'): never =>
    fail(code, `${name}.${where}: ${problem}`, remedy);
  const checkName = (where: string, what: string, given: string, known: readonly string[]): void => {
    if (known.includes(given)) return;
    const remedy = known.length > 0 ? suggest(String(given), known) : 'Declare it among the parameters.';
    refuse(where, `no ${what} "${given}".`, remedy, `${what}-unknown`);
  };
  const parametersThat = (fits: (schema: Schema) => boolean): string[] =>
    Object.keys(parameters).filter((parameter) => fits(parameters[parameter]!));
  const numbers = parametersThat((schema) => schema instanceof NumberSchema);
  const triggers = parametersThat((schema) => 'isTrigger' in Object(schema));
  const names = Object.keys(states ?? {});

  if (names.length === 0) refuse('states', 'there are none.', "Give one, as in { idle: { clip: 'Idle' } }.");
  for (const reserved of ['state', 'last'])
    if (reserved in parameters) refuse('parameters', `the machine has its own "${reserved}".`, 'Rename it.');
  for (const [state, settings] of Object.entries(states)) {
    const where = `states.${state}`;
    if (typeof settings !== 'object' || settings === null)
      refuse(where, 'expected an object.', "Write one, as in { clip: 'Idle' }.");
    for (const key of Object.keys(settings)) checkName(where, 'field', key, STATE_KEYS);
    for (const source of [settings.speed, settings.x, settings.y])
      if (typeof source === 'string') checkName(where, 'parameter', source, numbers);
  }
  transitions.forEach((transition, nth) => {
    const where = `transitions[${nth}]`;
    const { from = [], except = [], to, on, fade = 0, after = 0 } = transition;
    for (const key of Object.keys(transition)) checkName(where, 'field', key, TRANSITION_KEYS);
    for (const state of [from, except, to].flat()) checkName(where, 'state', state, names);
    if (on !== undefined) checkName(where, 'trigger', on, triggers);
    if (CONDITIONS.every((key) => transition[key] === undefined || transition[key] === false))
      refuse(where, 'it has no condition.', 'Give it on, when, atEnd or after.');
    if (!(fade >= 0 && fade < Infinity && after >= 0))
      refuse(where, `its fade is ${fade}, and its after ${after}.`, 'Give 0 or more seconds.');
  });
}
