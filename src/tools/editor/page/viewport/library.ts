import type { AssetHandle } from '../../../../core/assets/index.ts';
import { FETCHING_READER } from '../../../../hosts/browser/index.ts';
import { LiveContent, LiveLibrary } from '../../../../runtime/reload/index.ts';
import { view3 } from '../../../../view/screens/index.ts';
import type { EditedProject } from '../api.ts';

/** A project's files as the renderer takes them, through edits. Every bundle is held, since a scene may name any asset. */
export class Library {
  readonly assets: LiveLibrary;
  readonly #content: LiveContent;
  readonly #held = new Set<string | undefined>();

  constructor(project: EditedProject, onChange: (handle: AssetHandle) => void) {
    const { decode } = view3().solids!;
    this.#content = new LiveContent(project);
    this.assets = new LiveLibrary(this.#content, project.files, {
      ...FETCHING_READER,
      async read(request) {
        const value = await FETCHING_READER.read(request);
        return value instanceof Uint8Array ? decode(value, request) : value;
      },
    });
    this.assets.onChange = onChange;
  }

  /** Resolves with what failed, once the rest has arrived. */
  async follow(project: EditedProject): Promise<unknown[]> {
    const failures: unknown[] = [];
    const note = (error: unknown): void => void failures.push(error);
    // The first load, unlike this, leaves a failed file out and carries on.
    if (this.#held.size > 0) await this.assets.prepare(project.manifest, project.files).catch(note);
    this.#content.replace(project);
    this.assets.follow();
    const wanted = [undefined, ...this.#content.bundles.keys()].filter((bundle) => !this.#held.has(bundle));
    for (const bundle of wanted) this.#held.add(bundle);
    await Promise.all(wanted.map((bundle) => this.assets.load(bundle).ready.catch(note)));
    return failures;
  }
}
