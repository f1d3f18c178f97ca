import { fail, suggest } from '../../core/errors/index.ts';
import type { Project } from '../../runtime/game/index.ts';
import type { Replay } from '../../sim/replay/index.ts';
import { projectWith, type Workspace } from '../authoring/index.ts';
import { LatestCook, pathInProject, type CookResult } from '../cook/index.ts';
import { CurrentProject } from '../dev/index.ts';
import { Documents } from './documents.ts';
import type { Draft } from './draft.ts';
import type { Run } from './run.ts';

export interface PictureRequest {
  /** It has no ticks: its start is what is shown. */
  readonly replay: Replay;
  /** In place of the cooked project's, for documents that aren't saved. */
  readonly content: Pick<Project, 'manifest' | 'data'>;
  readonly size: { readonly width: number; readonly height: number };
  /** For a 3D game, in place of its own cameras. */
  readonly viewpoint?: object | undefined;
}

/** What the command line lends. */
export interface Host {
  /** An exception in words, with its place if that is in the game's code. */
  explain(thrown: unknown): string;
  photograph(cooked: CookResult, request: PictureRequest): Promise<{ png: Uint8Array; warnings: string[] }>;
}

/** What one client's calls share. They take turns. */
export class Session {
  readonly root: string;
  readonly host: Host;
  readonly documents: Documents;
  /** The file of the scene or prefab that was last named. */
  lastScene: string | undefined;
  draft: Draft | undefined;
  run: Run | undefined;
  readonly #current = new CurrentProject('play');
  readonly #latest: LatestCook;
  #turn: Promise<unknown> = Promise.resolve();
  #cooking: Promise<CookResult> | undefined;
  #followed: Workspace | undefined;
  #revision = 0;

  constructor(root: string, host: Host) {
    this.root = root;
    this.host = host;
    this.#latest = new LatestCook(root);
    this.documents = new Documents(root);
  }

  /** Each turn sees the project's files as they are when it starts. */
  takeTurn<Result>(work: () => Promise<Result> | Result): Promise<Result> {
    const turn = this.#turn.then(() => {
      this.#cooking = undefined;
      return work();
    });
    this.#turn = turn.catch(() => undefined);
    return turn;
  }

  cooked(): Promise<CookResult> {
    return (this.#cooking ??= this.#latest.get());
  }

  /** As its files have it. */
  async project(): Promise<Project> {
    return this.#current.after(await this.cooked());
  }

  /** With the open documents in place of their files, and perhaps another scene to start in. */
  async authored(scene?: string): Promise<Project> {
    const project = await this.project();
    return this.documents.use(async (workspace) => {
      if (scene !== undefined) await workspace.open(scene);
      return projectWith(project, workspace, scene);
    });
  }

  /** Rises with each change to a document's contents. */
  revisionOf(workspace: Workspace): number {
    if (workspace !== this.#followed) {
      this.#followed = workspace;
      this.#revision++;
      workspace.listen(({ cause, files }) => cause !== 'open' && files.length > 0 && this.#revision++);
    }
    return this.#revision;
  }

  /** The file of a scene or prefab that is given by its name or its path, or else of the likeliest. */
  async sceneFile(given: string | undefined): Promise<string> {
    const { paths, config } = await this.cooked();
    const scenes = new Map([...paths].filter(([, path]) => /\.(?:scene|prefab)\.json$/.test(path)));
    const files = [...scenes.values()];
    const levels = files.filter((file) => file.endsWith('.scene.json'));
    const likeliest =
      files.find((file) => file === this.lastScene) ??
      scenes.get(config.scene ?? '') ??
      (levels.length === 1 ? levels[0] : undefined);
    const file = given === undefined ? likeliest : (scenes.get(given) ?? files.find((one) => one === given));
    if (file === undefined) {
      const choice = scenes.size > 0 ? `${suggest(given ?? '', [...scenes.keys()])} ` : '';
      const problem = given === undefined ? 'No scene is named.' : `There is no scene or prefab "${given}".`;
      fail('scene-unknown', problem, `${choice}To make one, call scene_edit with "create".`);
    }
    pathInProject(this.root, file);
    return (this.lastScene = file);
  }
}
