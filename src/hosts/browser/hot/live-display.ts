import type { Game, Project } from '../../../runtime/game/index.ts';
import { LiveLibrary } from '../../../runtime/reload/index.ts';
import { boundActions } from '../../../view/devices/index.ts';
import type { Feature, LoadedFeatures } from '../../../view/features/index.ts';
import type { View } from '../../../view/screens/index.ts';
import type { MountOptions } from '../options.ts';
import { RestartableDisplay, type ViewParts } from '../restartable-display.ts';
import { SparePipelines } from './spare-pipelines.ts';

/** A display that follows edits to the view and the content. */
export class LiveDisplay extends RestartableDisplay {
  declare readonly assets: LiveLibrary;
  /** Those of each view that has been prepared, since an edit may be taken back. */
  readonly #features = new WeakMap<View, LoadedFeatures | undefined>();
  readonly #everLoaded = new Map<Feature, unknown>();
  #spares: SparePipelines | undefined;

  constructor(element: Element, game: Game, options: MountOptions) {
    super(element, game, options, LiveLibrary);
  }

  /** The one that is shown. */
  get view(): View | undefined {
    return this.parts.view;
  }

  /** Fetches all that an edit will show, and changes nothing that is seen. */
  async prepare({ manifest, files }: Project, view: View | undefined): Promise<void> {
    // Under a plain view, these were kept as bytes.
    const again = view?.solids && !this.view?.solids ? ['model', 'material'] : [];
    // Files stay fit for 3D after an edit to a plain view, which may yet be taken back.
    if (view?.solids) this.comingView = Promise.resolve(view);
    await Promise.all([
      this.assets.prepare(manifest, files, again),
      view?.solids?.load(this.device!.backend),
      this.loadFeatures(view, this.device!, this.#everLoaded).then((loaded) =>
        this.#keepFeatures(view, loaded),
      ),
    ]);
  }

  /** Call it once for each edit, when the content has been replaced. */
  followContent(): void {
    this.assets.follow();
    const own: unknown[] = Object.values(this.parts.shaders);
    this.#spares!.prune(({ shader }) => own.includes(shader));
  }

  restartView(game: Game, view: View | undefined): void {
    this.live.adopt(boundActions(game.project), game.simulation.players);
    this.restart({ view, features: view && this.#features.get(view) });
  }

  protected override show(game: Game, parts: ViewParts): void {
    this.#keepFeatures(parts.view, parts.features);
    super.show(game, parts);
  }

  protected override start(): void {
    const { device } = this.parts;
    if (this.#spares?.device !== device) this.#spares = new SparePipelines(device);
    super.start();
  }

  #keepFeatures(view: View | undefined, features: LoadedFeatures | undefined): void {
    if (view) this.#features.set(view, features);
    for (const [feature, loaded] of features ?? []) this.#everLoaded.set(feature, loaded);
  }
}
