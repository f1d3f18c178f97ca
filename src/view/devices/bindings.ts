import type { Action, ActionKind, ActionSpec, AxisOptions, KeySet } from '../../sim/input/index.ts';
import { type Control, DIRECTIONS } from './controls.ts';

/** An action has one list of controls for each way in which it can be pushed. */
const PARTS = {
  button: [''],
  axis: ['.negative', '.positive'],
  axis2: ['.left', '.right', '.down', '.up'],
  pointer: [],
  text: [],
} as const;

/** What a player can rebind: `fire`, `zoom.positive`, `move.up`. */
export type BindingName<Spec extends ActionSpec> = {
  [Name in keyof Spec & string]: `${Name}${(typeof PARTS)[Spec[Name]['kind']][number]}`;
}[keyof Spec & string];

/** Default bindings for some of the actions, written as in their declarations. */
export type BindingOptions<Spec extends ActionSpec> = {
  readonly [Name in keyof Spec]?: Omit<
    Spec[Name],
    'kind' | 'context' | 'deadzone' | 'directions' | 'sensitivity'
  >;
};

/** `bound` has the project's own controls for those parts that it rebinds, in the order of `bindingNames`. */
export type BoundAction = Action & { readonly bound?: readonly (readonly Control[] | undefined)[] };

export function bindingNames(action: string, kind: ActionKind): string[] {
  return PARTS[kind].map((part) => action + part);
}

/** The controls that a declaration binds, in the order of `bindingNames`. */
export function declaredControls(action: BoundAction): (readonly Control[])[] {
  const sources = sourcesOf(action);
  return PARTS[action.kind].map(
    (_, part) => action.bound?.[part] ?? (sources.flatMap((source) => source[part] || []) as Control[]),
  );
}

/** Each source has a control for each part. */
function sourcesOf(action: Action): (readonly string[])[] {
  if (action.kind === 'button') {
    const { keys, pad, mouse, touch } = action;
    const clicks = listOf(mouse).map((button) => `mouse${button[0]!.toUpperCase()}${button.slice(1)}`);
    const taps = touch ? [touch === true ? 'touch' : `${touch}Touch`] : [];
    return [...listOf(keys), ...listOf(pad), ...clicks, ...taps].map((control) => [control]);
  }
  if (action.kind === 'axis') {
    return [
      ...pairsOf(action.keys),
      ...pairsOf(action.pad),
      ...(action.wheel ? [['wheelDown', 'wheelUp']] : []),
    ];
  }
  if (action.kind !== 'axis2') return [];
  const { keys, pad, mouse, touch } = action;
  const sticks: string[] = listOf(pad);
  if (mouse) sticks.push('motion');
  if (touch) sticks.push(touch === true ? 'drag' : `${touch}Drag`);
  return [...listOf(keys).map(keysOf), ...sticks.map(directionsOf)];
}

function listOf<Item>(items: Item | readonly Item[] | undefined): Item[] {
  return [items ?? []].flat() as Item[];
}

function directionsOf(stick: string): string[] {
  return DIRECTIONS.map((direction) => stick + direction);
}

function keysOf(set: KeySet): string[] {
  if (set === 'wasd') return ['KeyA', 'KeyD', 'KeyS', 'KeyW'];
  return set === 'arrows' ? directionsOf('Arrow') : [set.left, set.right, set.down, set.up];
}

function pairsOf(source: AxisOptions['keys' | 'pad']): (readonly string[])[] {
  if (typeof source === 'string') {
    const directions = directionsOf(source.slice(0, -1));
    if (source.endsWith('X')) return [directions.slice(0, 2)];
    return [source.endsWith('Y') ? directions.slice(2) : ['', source]];
  }
  const names = [source ?? []].flat(2);
  return names.flatMap((name, index) => (index % 2 ? [] : [[name, names[index + 1]!]]));
}
