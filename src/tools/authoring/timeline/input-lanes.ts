import { compareValues } from '../../../core/schema/index.ts';
import type { ButtonInput } from '../../../sim/input/index.ts';
import type { Rules, TickInput } from '../../../sim/simulation/index.ts';
import { addSpan, type Lanes } from './event-lanes.ts';
import type { Timeline } from './timeline.ts';

type Entry = readonly [name: string, value: unknown];

/** Reading actions by name builds objects, and a run's are gone through at each redraw. */
const heldIn = /* @__PURE__ */ new WeakMap<object, Entry[]>();

/** When each action was away from rest, and when commands, joins and leaves came. */
export function inputLanes({ changes, length, project }: Timeline): Lanes {
  const lanes: Lanes = new Map();
  changes.forEach((change, index) => {
    const last = (changes[index + 1]?.at ?? length + 1) - 1;
    for (const [name] of held(project.rules, change.actions)) addSpan(lanes, name, change.at, last);
    for (const [name] of sent(change)) addSpan(lanes, name, change.at, change.at);
  });
  return lanes;
}

/** All that isn't at rest in the tick that leads to a position, under the lanes' names. */
export function describeInput(timeline: Timeline, position: number): Entry[] {
  const input = timeline.inputAt(position);
  return [...held(timeline.project.rules, input.actions), ...sent(input)];
}

function held({ actions }: Rules, byPlayer: TickInput['actions'] = []): Entry[] {
  if (!heldIn.has(byPlayer)) {
    const rest = actions.read(actions.idle);
    const entries = byPlayer.flatMap((values, player) =>
      Object.entries(values ? actions.read(values) : {})
        .filter(([name, value]) => compareValues(value, rest[name]))
        .map(([name, value]): Entry => [
          named(name, player),
          actions.spec[name]!.kind === 'button' ? stateOf(value as ButtonInput) : value,
        ]),
    );
    heldIn.set(byPlayer, entries);
  }
  return heldIn.get(byPlayer)!;
}

function sent({ commands = [], joins = [], leaves = [] }: TickInput): Entry[] {
  return [
    ...leaves.map((player): Entry => ['leaves', player]),
    ...joins.map((player): Entry => ['joins', player]),
    ...commands.map(({ name, player, args }): Entry => [named(name, player), args]),
  ];
}

const named = (name: string, player: number): string => (player === 0 ? name : `${name} (player ${player})`);
const stateOf = ({ pressed, released }: ButtonInput): string =>
  pressed ? 'pressed' : released ? 'released' : 'down';
