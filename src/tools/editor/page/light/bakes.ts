import { computed, effect, signal, type ReadonlySignal, type Signal } from '@preact/signals';
import { IrradianceVolume, ReflectionProbe } from '../../../../sim/appearance/index.ts';
import type { LightState } from '../../../bake/index.ts';
import type { Baking } from '../../line/index.ts';
import type { Editor } from '../api.ts';

/** A bake is compared with the saved scene, so one that was fresh is `edited` until the changes are saved. */
export type Standing = LightState['state'] | 'edited';

/** How the active scene's light stands, and the bake that is under way. */
export class Bakes {
  readonly baking: Signal<Baking | undefined> = signal(undefined);
  /** The active document, if it is a scene with a volume or a probe. */
  readonly scene: ReadonlySignal<string | undefined>;
  readonly standing: ReadonlySignal<Standing | undefined>;
  readonly #editor: Editor;
  readonly #saved = signal<{ readonly path: string; readonly state: Standing } | undefined>(undefined);
  readonly #stops: readonly (() => void)[];
  #asked = 0;

  constructor(editor: Editor) {
    this.#editor = editor;
    this.scene = computed(() => {
      void [editor.revision.value, editor.sourceRevision.value];
      const { path, world } = editor.preview.value ?? {};
      const hasProbes = world && world.count([IrradianceVolume]) + world.count([ReflectionProbe]) > 0;
      return hasProbes && path?.endsWith('.scene.json') ? path : undefined;
    });
    this.standing = computed(() => {
      void editor.revision.value;
      const [path, saved] = [this.scene.value, this.#saved.value];
      if (path === undefined || saved?.path !== path) return undefined;
      return saved.state === 'fresh' && editor.workspace.unsaved.includes(path) ? 'edited' : saved.state;
    });
    this.#stops = [
      effect(() => void (this.scene.value && this.#ask())),
      editor.server.on('project.cooked', () => void this.#ask()),
      editor.server.on('light.progress', ({ baking }) => (this.baking.value = baking)),
      editor.server.onStatus((connected) => (connected ? void this.#ask() : (this.baking.value = undefined))),
    ];
  }

  /** It saves first, since a bake is made from the files. */
  async bake(): Promise<void> {
    const editor = this.#editor;
    const path = this.scene.value!;
    const { unsaved } = editor.workspace;
    if (unsaved.length > 0) await editor.workspace.save(unsaved);
    const { scene, problems } = await editor.server.call('light.bake', path);
    for (const problem of problems) editor.notify(problem, 'error');
    await this.#ask();
    if (!scene) return;
    const repairs =
      scene.volumes > 0
        ? ` Of ${scene.probes} probes, ${scene.moved} were moved and ${scene.buried} are buried.`
        : '';
    editor.notify(`Baked ${scene.file}.${repairs}`);
  }

  stop(): void {
    for (const stop of this.#stops) stop();
  }

  async #ask(): Promise<void> {
    const path = this.scene.peek();
    const asked = ++this.#asked;
    if (path === undefined) return;
    // Broken code or content is told of elsewhere.
    const answer = await this.#editor.server.call('light.state', path).catch(() => undefined);
    if (!answer || asked !== this.#asked) return;
    this.#saved.value = { path, state: answer.state ?? 'missing' };
    this.baking.value = answer.baking;
  }
}
