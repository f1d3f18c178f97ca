import type { Game, Project } from '../../../runtime/game/index.ts';
import { LiveLibrary } from '../../../runtime/reload/index.ts';
import type { Feature, LoadedFeatures } from '../../../view/features/index.ts';
import { Presenter, sampleAll, type PresenterOptions, type View } from '../../../view/screens/index.ts';
import { Display } from '../display.ts';
import type { MountOptions } from '../options.ts';
import { call, Lease, release } from './lease.ts';
import { LiveControls } from './live-controls.ts';
import { SparePipelines } from './spare-pipelines.ts';

type Parts = Omit<PresenterOptions, 'controls'>;

/** A display whose view can be started again, on the same canvas, GPU device, images and input. */
export class LiveDisplay extends Display {
  declare readonly assets: LiveLibrary;
  #parts!: Parts;
  #live!: LiveControls;
  /** Those of each view that has been prepared, since an edit may be taken back. */
  readonly #features = new WeakMap<View, LoadedFeatures | undefined>();
  readonly #everLoaded = new Map<Feature, unknown>();
  #spares: SparePipelines | undefined;
  /** What the view has asked of the game and its input, and of the library. */
  readonly #requests = new Lease();
  #loans = new Lease();

  constructor(element: Element, game: Game, options: MountOptions) {
    super(element, game, options, LiveLibrary);
  }

  /** The one that is shown. */
  get view(): View | undefined {
    return this.#parts.view;
  }

  /** Fetches all that an edit will show, and changes nothing that is seen. */
  async prepare({ manifest, files }: Project, view: View | undefined): Promise<void> {
    // Under a plain view, these were kept as bytes.
    const again = view?.solids && !this.view?.solids ? ['model', 'material', 'pass'] : [];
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
    const own: unknown[] = Object.values(this.#parts.shaders);
    this.#spares!.prune(({ shader }) => own.includes(shader));
  }

  restartView(game: Game, view: View | undefined): void {
    this.#live.adopt(game.project.rules.actions, game.simulation.players);
    const { cssSize } = this.surface;
    this.#parts = {
      ...this.#parts,
      view,
      features: view && this.#features.get(view),
      cssSize,
      device: this.device!,
    };
    this.presenter?.dispose();
    this.#start(game);
    this.presenter!.viewpoint = this.viewpoint;
    this.presenter!.warm()?.catch(reportError);
  }

  protected override show(game: Game, parts: Parts): void {
    this.#parts = parts;
    this.#keepFeatures(parts.view, parts.features);
    this.#live = new LiveControls(game.project.rules.actions, parts.devices, (...point) =>
      this.presenter!.toWorld(...point),
    );
    game.actions = { sample: (players) => sampleAll(this.#live.map, players) };
    this.#start(game);
  }

  #keepFeatures(view: View | undefined, features: LoadedFeatures | undefined): void {
    if (view) this.#features.set(view, features);
    for (const [feature, loaded] of features ?? []) this.#everLoaded.set(feature, loaded);
  }

  #start(game: Game): void {
    const { map } = this.#live;
    const { device, devices, assets } = this.#parts;
    if (this.#spares?.device !== device) this.#spares = new SparePipelines(device);
    const [lease, earlierLoans] = [this.#requests, this.#loans];
    lease.end();
    this.#loans = new Lease();
    this.controls = map;
    try {
      this.presenter = game.view = new Presenter({
        ...this.#parts,
        // An autosave that the view opened subscribes through `frame.host`.
        game: lease.lend(this.#parts.game, { subscribe: call }),
        assets: this.#loans.lend(assets, { load: release }),
        devices: lease.lend(devices, { claim: call, subscribe: call }),
        controls: lease.lend(map, {
          listen: call,
          set: (_, name, _value, player) => map.clear(name, player),
        }),
      });
    } finally {
      // Only now, so that what both views use is not fetched again.
      earlierLoans.end();
    }
  }
}
