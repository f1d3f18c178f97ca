import type { EventKind, Kind } from '../../core/ecs/index.ts';
import { checkOptions, fail } from '../../core/errors/index.ts';
import { describeValue } from '../../core/schema/index.ts';
import {
  Owner,
  replicate,
  SpawnKey,
  type ReplicationMark,
  type OnlineRules,
  type OnlineOptions,
} from '../authority/index.ts';
import { MAX_PLAYERS } from '../simulation/index.ts';
import { Tween, Tweened } from '../timers/index.ts';
import { marksFor } from './engine-marks.ts';
import { OnlineWorld } from './online-world.ts';

const OPTIONS = ['replicate', 'seats', 'sendRate', 'bytesPerSecond', 'interest', 'priority', 'rewind'];

/** Makes a game playable online: give it to `rules({ online })`. It brings no network code. */
export function online(options: OnlineOptions): OnlineRules {
  checkOptions('online-invalid', 'online()', options, OPTIONS);
  if (!Array.isArray(options?.replicate))
    refuse('online() has no `replicate`.', 'List what clients see, as in replicate: [Transform2].');
  const { seats = 8, sendRate = 30, bytesPerSecond = 64_000, interest, priority } = options;
  if (!Number.isInteger(seats)) refuse(`online() has ${describeValue(seats)} seats.`, 'Give a whole number.');
  checkRange('seats', seats, 1, MAX_PLAYERS);
  checkRange('sendRate', sendRate, 1, 1000);
  checkRange('bytesPerSecond', bytesPerSecond, 1000, Infinity);
  if (interest !== undefined && typeof interest !== 'function') {
    checkOptions('online-invalid', 'The interest', interest, ['distance']);
    checkRange('interest.distance', interest?.distance, 0, Infinity);
  }
  if (priority !== undefined && typeof priority !== 'function')
    refuse('The priority is no function.', 'Give (world, player, entity) => number.');
  const marks = marksOf(options.replicate);
  return {
    seats,
    sendRate,
    bytesPerSecond,
    interest,
    priority,
    state: marks.filter((mark): mark is ReplicationMark<Kind> => 'role' in mark.kind),
    events: marks.filter((mark): mark is ReplicationMark<EventKind> => !('role' in mark.kind)),
    rewind: rewindOf(options),
    World: OnlineWorld,
    completed(systems) {
      const byKind = new Map([...systems.flatMap(marksFor), ...this.state].map((mark) => [mark.kind, mark]));
      return { ...this, state: ([...byKind.values()] as ReplicationMark<Kind>[]).sort(byName) };
    },
  };
}

function marksOf(listed: OnlineOptions['replicate']): ReplicationMark[] {
  const marks = new Map<string, ReplicationMark>();
  for (const item of listed) {
    const mark = (item as ReplicationMark | undefined)?.ownerOnly
      ? (item as ReplicationMark)
      : replicate(item as Kind);
    const { kind } = mark;
    if (kind === Owner && mark === item)
      fail('replicate-clash', 'Owner has options, but always goes whole to everyone.', 'Remove its mark.');
    const label = `${kind.name} ${'role' in kind}`;
    if (marks.has(label))
      fail('replicate-clash', `"${kind.name}" is in \`replicate\` twice.`, 'Keep one, with all its options.');
    if (kind !== Owner) marks.set(label, mark);
  }
  const forOwner = [SpawnKey, Tween, Tweened].map((kind) => replicate(kind as Kind, { to: 'owner' }));
  return [replicate(Owner), ...forOwner, ...marks.values()].sort(byName);
}

function byName(a: ReplicationMark, b: ReplicationMark): number {
  return a.kind.name < b.kind.name ? -1 : 1;
}

function rewindOf({ rewind }: OnlineOptions): OnlineRules['rewind'] {
  if (rewind === undefined) return undefined;
  checkOptions('online-invalid', 'The rewind', rewind, ['targets', 'limit']);
  const { targets, limit = 0.4 } = rewind;
  if (!Array.isArray(targets) || !targets.every((kind) => kind?.role === 'component' || kind?.role === 'tag'))
    refuse("The rewind's targets are no list of components.", 'Write rewind: { targets: [Health] }.');
  checkRange('rewind.limit', limit, 0, 2);
  return { targets, limit };
}

function checkRange(option: string, value: number, min: number, max: number): void {
  if (typeof value === 'number' && value >= min && value <= max) return;
  const range = max === Infinity ? `${min} or more` : `from ${min} to ${max}`;
  refuse(`online() has ${describeValue(value)} for \`${option}\`.`, `Give a number, ${range}.`);
}

function refuse(problem: string, remedy: string): never {
  return fail('online-invalid', problem, remedy);
}
