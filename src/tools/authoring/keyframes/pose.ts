import { copy, type Component } from '../../../core/ecs/index.ts';
import { TickwrightError } from '../../../core/errors/index.ts';
import type { TrackData } from '../../../core/formats/index.ts';
import { compareValues, type Bag } from '../../../core/schema/index.ts';
import { addChannel, setChannel, type Channel } from '../../../sim/animation/index.ts';
import type { Pose, Preview } from '../preview/preview.ts';
import { holderOf, playableOf, trackProblem } from './fields.ts';

/** The value that the document gave each field when it was first posed. */
export type RestValues = Map<string, unknown>;

/** Tracks at one time. A field that has since been edited shows the edit, so that a key can be made of it. */
export class KeyframePose implements Pose {
  readonly paths: readonly string[];
  readonly #preview: Preview;
  readonly #root: string;
  readonly #tracks: readonly TrackData[];
  readonly #time: number;
  readonly #rest: RestValues;
  #restorers: (() => void)[] | undefined;

  constructor(
    preview: Preview,
    root: string,
    tracks: readonly TrackData[],
    time: number,
    rest: RestValues = new Map(),
  ) {
    this.#preview = preview;
    this.#root = root;
    this.#tracks = tracks;
    this.#time = time;
    this.#rest = rest;
    this.paths = tracks.flatMap((track) => holderOf(preview, root, track) ?? []);
  }

  lay(): void {
    if (this.#restorers) return;
    this.#restorers = [];
    this.#preview.world.transact(() => this.#tracks.forEach((track) => this.#layTrack(track)));
  }

  lift(): void {
    const restorers = this.#restorers?.reverse();
    this.#restorers = undefined;
    if (restorers) this.#preview.world.transact(() => restorers.forEach((restore) => restore()));
  }

  #layTrack(data: TrackData): void {
    const preview = this.#preview;
    const path = holderOf(preview, this.#root, data);
    if (path === undefined || data.keys.length === 0 || trackProblem(preview, this.#root, data)) return;
    const { kind, relative, channels } = playableOf(preview, data);
    if (kind.role === 'resource') return;
    const { world } = preview;
    const [entity, component] = [preview.entityOf(path)!, kind as Component];
    const before = copy(world.get(entity, component)) as Bag;
    this.#restorers!.push(() => world.add(entity, component(before as never)));
    const fields = world.write(entity, component) as Bag;
    for (const channel of channels.filter((one) => this.#isAtRest(`${path} ${kind.name}`, one, before))) {
      try {
        if (relative) addChannel(channel, fields, this.#time, null);
        else setChannel(channel, fields, this.#time);
      } catch (thrown) {
        // A list may be too short for its track, which a run reports.
        if (!(thrown instanceof TickwrightError)) throw thrown;
      }
    }
  }

  #isAtRest(holder: string, { path }: Channel, fields: Bag): boolean {
    const key = `${holder}.${path.join('.')}`;
    const value = path.reduce<unknown>((outer, step) => (outer as Bag | undefined)?.[step], fields);
    if (!this.#rest.has(key)) this.#rest.set(key, value);
    return !compareValues(this.#rest.get(key), value);
  }
}
