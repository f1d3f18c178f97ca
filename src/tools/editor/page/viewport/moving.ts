import { Vec3 } from '../../../../core/math/index.ts';
import { compareValues } from '../../../../core/schema/index.ts';
import type { Batch, Operation } from '../../../authoring/index.ts';
import { axesOf, changed, fieldsOf, originOf, type Change, type Placed } from './changes.ts';
import type { Stand } from './handles.ts';
import { WORLD_AXES } from './sight.ts';
import type { ViewportState } from './state.ts';

export interface Subject extends Placed {
  readonly path: string;
  /** It is on the HUD, where positions are whole pixels of the screen. */
  readonly isOnScreen?: boolean;
}

const VERBS = { move: 'Move', rotate: 'Rotate', scale: 'Scale' };

/** The selected entities that can be moved, but for those that an ancestor would carry along. */
export function subjectsOf(state: ViewportState): Subject[] {
  const { extents, editable } = state;
  if (!extents || !editable) return [];
  const entities = new Set(state.selected.value.filter((entity) => extents.hasPlace(entity)));
  const { world } = extents;
  return [...entities].flatMap((entity) => {
    for (let above = world.parentOf(entity); above !== null; above = world.parentOf(above))
      if (entities.has(above)) return [];
    return {
      ...extents.placedOf(entity),
      path: editable.pathOf(entity)!,
      isOnScreen: extents.hudOf(entity) === entity,
    };
  });
}

/** Amid the subjects' origins. Its own axes are those of the last that was selected. */
export function standOf(subjects: readonly Placed[], local: boolean): Stand {
  const sum = subjects.reduce((total, subject) => Vec3.add(total, originOf(subject)), Vec3.create());
  return {
    origin: Vec3.scale(sum, 1 / subjects.length),
    axes: local ? axesOf(subjects.at(-1)!) : WORLD_AXES,
  };
}

/** One gesture's batches. Each change counts from the poses at the start, so that errors don't add up. */
export class Moving {
  readonly #file: string;
  readonly #what: string;
  readonly #merge: string;
  readonly #subjects: readonly Subject[];
  /** Each subject's fields, as they were last written. */
  readonly #fields: ReturnType<typeof fieldsOf>[];

  constructor(file: string, subjects: readonly Subject[], label: string, merge: string) {
    this.#file = file;
    this.#what = subjects.length === 1 ? label : `${subjects.length} entities`;
    this.#merge = merge;
    this.#subjects = subjects;
    this.#fields = subjects.map(({ pose }) => fieldsOf(pose));
  }

  /** Whether everything is where it started. */
  get isHome(): boolean {
    return this.#subjects.every(({ pose }, i) => !compareValues(fieldsOf(pose), this.#fields[i]));
  }

  /** It sets only the fields that differ from last time, so that a file or an instance gains no others. */
  batchFor(change: Change): Batch | undefined {
    const operations = this.#subjects.flatMap((subject, i): Operation[] => {
      const pose = changed(subject, change);
      const { x, y } = pose.position;
      const position = subject.isOnScreen ? Vec3.create(Math.round(x), Math.round(y)) : pose.position;
      const [before, after] = [this.#fields[i]!, fieldsOf({ ...pose, position })];
      const component = typeof subject.pose.rotation === 'number' ? 'Transform2' : 'Transform3';
      this.#fields[i] = after;
      return Object.entries(after)
        .filter(([name, value]) => compareValues(before[name], value))
        .map(([name, value]) => ({
          op: 'set',
          file: this.#file,
          id: subject.path,
          path: [component, ...name.split('.')],
          value,
        }));
    });
    const name = `${VERBS[change.kind]} ${this.#what}`;
    return operations.length > 0 ? { name, operations, merge: this.#merge } : undefined;
  }
}

export function startMoving(state: ViewportState, subjects: readonly Subject[], merge: string): Moving {
  const preview = state.editable!;
  return new Moving(preview.path, subjects, preview.describe(subjects[0]!.path)!.label, merge);
}
