import { fail } from '../../core/errors/index.ts';
import type { Project } from '../../runtime/game/index.ts';
import { prefabPath, Preview, schemasOf, Workspace, type Batch, type Operation } from '../authoring/index.ts';
import { pathOf } from './entities.ts';
import { NameIndex } from './name-index.ts';

/**
 * A copy of a workspace, in which edits build on each other before they reach it as one batch. If one is refused, the
 * copy is thrown away, and neither the history nor the disk has seen any of them.
 */
export class Draft {
  readonly project: Project;
  readonly workspace: Workspace;
  /** The revision of the original that it is equal to. */
  revision: number;
  #preview: Preview | undefined;
  #names: NameIndex | undefined;
  #operations: Operation[] = [];

  constructor(original: Workspace, project: Project, revision: number) {
    this.project = project;
    this.revision = revision;
    const workspace = new Workspace(
      Object.fromEntries(Array.from(original.documents, ([path, { text }]) => [path, text])),
    );
    const { findKind, checkAsset } = schemasOf(project);
    workspace.schemas = {
      findKind,
      // A prefab that was made a moment ago has not been cooked.
      checkAsset: (asset) =>
        asset.kind === 'prefab' && workspace.get(prefabPath(asset.name)) ? undefined : checkAsset!(asset),
    };
    this.workspace = workspace;
  }

  get preview(): Preview {
    return (
      this.#preview ?? fail('scene-unknown', 'No scene is named.', 'Give "scene", or make one with "create".')
    );
  }

  /** Makes this the scene or prefab that `preview` shows. */
  turnTo(file: string): void {
    if (this.#preview?.path === file) return;
    this.#preview?.dispose();
    this.#preview = this.#names = undefined;
    this.#preview = new Preview(this.workspace, file, this.project);
  }

  /** The path of one of the preview's entities, from that or from a name that only it has. */
  pathOf(given: string): string {
    const names = (this.#names ??= new NameIndex(this.preview));
    return pathOf(this.preview, given, (name) => names.candidates(name));
  }

  apply(batch: Batch): void {
    if (batch.operations.length > 0) this.workspace.apply(batch);
    for (const operation of batch.operations) this.#operations.push(operation);
  }

  /** All that has been applied since the last time. */
  takeOperations(): Operation[] {
    return this.#operations.splice(0);
  }
}
