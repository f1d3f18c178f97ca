import type { AnyActions } from '../../sim/input/index.ts';
import { bindingNames, type BoundAction } from './bindings.ts';
import { checkSavedBindings } from './saved-bindings.ts';

interface BoundProject {
  readonly rules: { readonly actions: AnyActions };
  readonly settings?: unknown;
}

/** The project's actions, with the `bindings` of its settings in place of those that they declare. */
export function boundActions({ rules: { actions }, settings }: BoundProject): AnyActions {
  const saved = (settings as { bindings?: { players?: unknown } } | undefined)?.bindings;
  // A game may have a setting of its own by that name.
  if (!saved?.players) return actions;
  checkSavedBindings(saved);
  const controls = new Map(Object.entries(saved.players[0] ?? {}));
  const spec = Object.entries(actions.spec).map(([name, action]): [string, BoundAction] => [
    name,
    { ...action, bound: bindingNames(name, action.kind).map((part) => controls.get(part)) },
  ]);
  return { ...actions, spec: Object.fromEntries(spec) };
}
