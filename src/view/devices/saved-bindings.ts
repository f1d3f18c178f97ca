import { fail } from '../../core/errors/index.ts';
import { type Control, kindOfControl } from './controls.ts';

/** Only what players changed, so that new defaults in an update still reach the rest. */
export interface SavedBindings {
  readonly version: 1;
  /** By player number, then by binding name. */
  readonly players: Readonly<Record<string, Readonly<Record<string, readonly Control[]>>>>;
}

/** Returns a copy without repeats. `where` names the list in an error. */
export function checkControls(controls: unknown, where: string): Control[] {
  if (!Array.isArray(controls)) refuse(`${where} is not a list of controls`);
  for (const control of controls) {
    if (typeof control === 'string' && kindOfControl(control)) continue;
    fail(
      'unknown-control',
      `${where} has the unknown control ${JSON.stringify(control)}.`,
      'Use a name such as "KeyW", "mouseLeft" or "south".',
    );
  }
  return [...new Set<Control>(controls)];
}

export function checkSavedBindings(saved: unknown): asserts saved is SavedBindings {
  const { version, players } = recordAt(saved, 'the whole');
  if (typeof version === 'number' && version > 1) {
    fail('bindings-too-new', `These bindings are of version ${version}.`, 'Update the game to load them.');
  }
  if (version !== 1) refuse('version is not 1');
  for (const [player, bindings] of Object.entries(recordAt(players, 'players'))) {
    if (!/^\d{1,9}$/.test(player)) refuse(`"${player}" is not a player's number`);
    for (const [name, controls] of Object.entries(recordAt(bindings, `players.${player}`))) {
      checkControls(controls, `players.${player}["${name}"]`);
    }
  }
}

function recordAt(value: unknown, where: string): Record<string, unknown> {
  if (typeof value !== 'object' || !value || Array.isArray(value)) refuse(`${where} is not an object`);
  return value as Record<string, unknown>;
}

function refuse(problem: string): never {
  fail(
    'bad-bindings',
    `The bindings are malformed: ${problem}.`,
    'Correct them, or go back to the defaults.',
  );
}
