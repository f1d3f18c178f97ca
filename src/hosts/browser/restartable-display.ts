import type { Game } from '../../runtime/game/index.ts';
import { boundActions } from '../../view/devices/index.ts';
import { sampleAll } from '../../view/devices/index.ts';
import { Presenter, type PresenterOptions } from '../../view/screens/index.ts';
import { Display } from './display.ts';
import { call, Lease, release } from './lease.ts';
import { LiveControls } from './live-controls.ts';

export type ViewParts = Omit<PresenterOptions, 'controls'>;

/** A display whose view can be started again, on the same canvas, GPU device, images and input. */
export class RestartableDisplay extends Display {
  protected parts!: ViewParts;
  protected live!: LiveControls;
  /** What the view has asked of the game and its input, and of the library. */
  readonly #requests = new Lease();
  #loans = new Lease();

  /** For another world, to which the local players' devices and contexts mean nothing. */
  startAfresh(): void {
    this.live.dispose();
    this.#makeControls();
    this.restart();
  }

  protected restart(changes?: Partial<ViewParts>): void {
    this.parts = { ...this.parts, ...changes, cssSize: this.surface.cssSize, device: this.device! };
    this.presenter?.dispose();
    this.start();
    this.presenter!.viewpoint = this.viewpoint;
    this.presenter!.warm()?.catch(reportError);
  }

  protected override show(game: Game, parts: ViewParts): void {
    this.parts = parts;
    this.#makeControls();
    game.actions = { sample: (players) => sampleAll(this.live.map, players) };
    this.start();
  }

  protected start(): void {
    const { map } = this.live;
    const { game, devices, assets } = this.parts;
    const [lease, earlierLoans] = [this.#requests, this.#loans];
    lease.end();
    this.#loans = new Lease();
    this.controls = map;
    try {
      this.presenter = this.game.view = new Presenter({
        ...this.parts,
        // An autosave that the view opened subscribes through `frame.host`.
        game: lease.lend(game, { subscribe: call }),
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

  #makeControls(): void {
    this.live = new LiveControls(boundActions(this.game.project), this.parts.devices, (...point) =>
      this.presenter!.toWorld(...point),
    );
  }
}
