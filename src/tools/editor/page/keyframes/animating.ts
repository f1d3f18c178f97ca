import {
  batch,
  computed,
  effect,
  signal,
  untracked,
  type ReadonlySignal,
  type Signal,
} from '@preact/signals';
import { messageOf } from '../../../../core/errors/index.ts';
import type { KeyframesData } from '../../../../core/formats/index.ts';
import { KeyframePlayer } from '../../../../sim/animation/index.ts';
import { keyframes, type Preview } from '../../../authoring/index.ts';
import type { Editor } from '../api.ts';

/** An entity and the file that it plays. */
export interface Subject {
  readonly preview: Preview;
  readonly root: string;
  readonly file: string;
  readonly data: KeyframesData;
}

/** What the panel's parts share: whose keyframes are shown, the playhead and the selected keys. */
export class Animating {
  readonly editor: Editor;
  /** In seconds. */
  readonly time: Signal<number> = signal(0);
  /** Whether the viewport shows the playhead's moment, in place of the document's values. */
  readonly isPosed: Signal<boolean> = signal(false);
  readonly isPlaying: Signal<boolean> = signal(false);
  /** The nearest entity with a `KeyframePlayer`, from the selected one upwards. */
  readonly root: ReadonlySignal<string | undefined> = computed(() => {
    const { preview, selection, sourceRevision } = this.editor;
    void sourceRevision.value;
    return preview.value && keyframes.playerAbove(preview.value, selection.value.at(-1) ?? null);
  });
  /** The path of the file that it plays. */
  readonly file: ReadonlySignal<string | undefined> = computed(() => {
    const [preview, root] = [this.editor.preview.value, this.root.value];
    void this.editor.sourceRevision.value;
    const asset =
      root === undefined ? null : preview!.world.get(preview!.entityOf(root)!, KeyframePlayer).keyframes;
    return asset ? `content/${asset.name}.keyframes.json` : undefined;
  });
  /** Text says what is wrong with the file. */
  readonly data: ReadonlySignal<KeyframesData | string | undefined> = computed(() => {
    const { workspace, revision } = this.editor;
    void revision.value;
    const document = workspace.get(this.file.value ?? '');
    if (document?.kind === 'json') return document.value as unknown as KeyframesData;
    return document?.kind === 'broken' ? document.problems[0]!.problem : this.#failure.value;
  });
  readonly #failure = signal<string | undefined>();
  /** Keys go by their places, so the choice lapses when the file changes some other way, as by undoing. */
  readonly #chosen = signal<{ spots: readonly keyframes.Spot[]; data?: unknown }>({ spots: [] });
  /** Replaced at each seek, when edited fields go back to following their tracks. */
  readonly #rest = signal<keyframes.RestValues>(new Map());

  constructor(editor: Editor) {
    this.editor = editor;
    effect(() => {
      const file = this.file.value;
      void [this.root.value, editor.viewport.game.value];
      untracked(() => this.#turnTo(file));
    });
    let posed: Preview | undefined;
    effect(() => {
      const subject = this.isPosed.value ? this.subject : undefined;
      const [time, rest] = [this.time.value, this.#rest.value];
      untracked(() => {
        if (posed !== subject?.preview) posed?.setPose(undefined);
        posed = subject?.preview;
        posed?.setPose(new keyframes.KeyframePose(posed, subject!.root, subject!.data.tracks, time, rest));
      });
    });
  }

  get subject(): Subject | undefined {
    const [preview, root, file, data] = [
      this.editor.preview.value,
      this.root.value,
      this.file.value,
      this.data.value,
    ];
    return typeof data === 'object' && !this.editor.viewport.game.value
      ? { preview: preview!, root: root!, file: file!, data }
      : undefined;
  }

  get spots(): readonly keyframes.Spot[] {
    const { spots, data } = this.#chosen.value;
    return data === this.data.value ? spots : [];
  }

  get duration(): number {
    const data = this.subject?.data;
    return data ? (data.duration ?? keyframes.lastTimeOf(data)) : 0;
  }

  choose(spots: readonly keyframes.Spot[]): void {
    this.#chosen.value = { spots, data: this.data.peek() };
  }

  seek(time: number): void {
    batch(() => {
      this.#rest.value = new Map();
      this.time.value = time;
      this.isPosed.value = true;
    });
  }

  stop(): void {
    batch(() => {
      this.isPlaying.value = this.isPosed.value = false;
      this.time.value = 0;
    });
  }

  /** Makes one step, and selects the keys that it is about. */
  change(name: string, { data, spots }: keyframes.KeyEdit, merge?: string): void {
    const { file, data: before } = this.subject!;
    const operations = keyframes.operationsBetween(file, before, data);
    batch(() => {
      if (operations.length === 0 || this.editor.apply({ name, operations, merge })) this.choose(spots);
    });
  }

  /** Gives these tracks a key of their fields' present values. `data` may have tracks that the file hasn't yet. */
  key(
    lanes: readonly number[],
    time: number = keyframes.roundedTime(this.time.peek()),
    data: KeyframesData = this.subject!.data,
  ): void {
    const { preview, root } = this.subject!;
    const keys = lanes.flatMap((lane) => {
      const track = data.tracks[lane]!;
      const previous = track.keys.findLast((key) => key.time <= time)?.value;
      const value = (track.relative ? previous : undefined) ?? keyframes.presentValue(preview, root, track);
      return value === undefined ? [] : [[lane, { time, value }] as const];
    });
    const isNew = data !== this.subject!.data;
    this.change(
      isNew ? 'Add a track' : keys.length > 1 ? 'Add keys' : 'Add a key',
      keyframes.withItems(data, keys),
    );
  }

  #turnTo(file: string | undefined): void {
    this.stop();
    this.#failure.value = undefined;
    if (file === undefined) return;
    this.editor
      .load(file)
      .catch((error: unknown) => file === this.file.peek() && (this.#failure.value = messageOf(error)));
  }
}
