import { DEVELOPMENT, USES_2D, USES_ONLINE } from '#mode';
import type { AssetHandle } from '../../core/assets/index.ts';
import { World, type EventKind } from '../../core/ecs/index.ts';
import { Mat2d, Vec2 } from '../../core/math/index.ts';
import type { Entity, Fields, Inits } from '../../core/schema/index.ts';
import type { Rect } from '../../core/spatial/index.ts';
import type { Command, Outcome } from '../../sim/input/index.ts';
import type { GameWorld } from '../../sim/schedule/index.ts';
import type { Content, EventListener } from '../../sim/simulation/index.ts';
import {
  cameraShots,
  projectionFor,
  type ScreenLayout,
  type Shot,
  type ShotOptions,
  type Size,
} from '../cameras/index.ts';
import type { ActionMap, Devices } from '../devices/index.ts';
import {
  DebugShapes,
  type Assets,
  type Feature,
  type Frame,
  type Hooks,
  type Host,
  type Online,
  type OnlineHost,
  type Picked,
  type Pose,
  type SendOptions,
} from '../features/index.ts';
import type { Override, Renderer, Stage } from '../render/index.ts';
import type { Presenter, PresenterOptions } from './presenter.ts';
import { readOnly } from './read-only.ts';
import type { Solids } from './solid-hook.ts';

/** What the view needs of a running game. */
export interface GameLink extends Host, OnlineHost {
  readonly world: GameWorld;
  readonly simulation: { readonly content: Content };
  paused: boolean;
  setPresent(player: number, present: boolean): void;
  send<F extends Fields, Reason extends string>(
    command: Command<F, Reason>,
    args: Inits<F> | undefined,
    player: number,
    reply: (outcome: Outcome<Reason>) => void,
  ): void;
  subscribe<F extends Fields>(event: EventKind<F>, listener: EventListener<F>): () => void;
  subscribe<Value>(select: (world: GameWorld) => Value, listener: (value: Value) => void): () => void;
}

export interface Surroundings extends ShotOptions, PresenterOptions {
  readonly presenter: Pick<Presenter, 'viewpoint'>;
  readonly renderer: Renderer;
  readonly layout: () => ScreenLayout;
}

/** The `frame` that a game's view is handed. */
export class ViewWorld extends World implements Frame {
  readonly game: GameWorld;
  readonly devices: Devices;
  readonly controls: ActionMap;
  readonly assets: Assets;
  /** These two, and the view's own stage, are there only under `USES_2D`. */
  readonly debug!: DebugShapes;
  readonly gameStage!: Stage;
  readonly display: unknown;
  /** Only the frame of a `view3` has it. */
  declare readonly solids?: Solids;
  /** What each of the view's features gave when it was attached. */
  readonly services: Map<Feature, Hooks> = new Map();
  readonly updates: Set<() => void> = new Set();
  readonly player: number | null = 0;
  declare readonly online: Online | undefined;
  dt = 0;
  time = 0;
  alpha = 1;
  /** While a listener to the game runs: the tick that it is being told of. */
  heardAt: number | undefined;
  readonly #around: Surroundings;
  readonly #ownStage!: Stage;
  /** Made by the first debug line, so that a game without any pays nothing for it. */
  #shots: Shot[] = [];
  #debugStage: Stage | undefined;
  /** Listeners that wait for frame time. */
  readonly #waiting: (() => void)[] = [];
  readonly #subscriptions = new Set<() => void>();
  readonly #hearers = new Set<{ readonly event: EventKind; readonly listener: (data: never) => void }>();
  readonly #lifetime = new AbortController();
  readonly signal: AbortSignal = this.#lifetime.signal;

  constructor(around: Surroundings) {
    super();
    // Far from the simulation's, so that a handle given to the wrong world is found stale.
    this.storage.generation = 1 << 30;
    const { game, renderer } = (this.#around = around);
    this.game = DEVELOPMENT ? readOnly(game.world) : game.world;
    this.devices = around.devices;
    this.controls = around.controls;
    this.assets = around.assets;
    this.display = around.display;
    if (USES_ONLINE && game.online) [this.online, this.player] = [game.online, game.online.player];
    if (!USES_2D) return;
    this.debug = new DebugShapes();
    this.gameStage = renderer.addStage(game.world, true);
    this.#ownStage = renderer.addStage(this, false);
  }

  get host(): Host {
    return this.#around.game;
  }

  get tick(): number {
    return this.#around.game.tick;
  }

  get paused(): boolean {
    return this.#around.game.paused;
  }

  set paused(paused: boolean) {
    this.#around.game.paused = paused;
  }

  eachFrame(run: () => void): () => void {
    // A function may be given twice.
    const update = (): void => run();
    this.updates.add(update);
    return () => void this.updates.delete(update);
  }

  join(player: number): void {
    this.#around.game.setPresent(player, true);
  }

  leave(player: number): void {
    this.#around.game.setPresent(player, false);
  }

  get screen(): Size {
    const { width, height, scale } = this.#around.layout();
    return { width: width / scale, height: height / scale };
  }

  send<F extends Fields, Reason extends string>(
    command: Command<F, Reason>,
    args?: Inits<F>,
    { player = 0, reply }: SendOptions<Reason> = {},
  ): void {
    this.#around.game.send(
      command,
      args,
      player,
      (outcome) => reply && this.#waiting.push(() => reply(outcome)),
    );
  }

  subscribe(
    source: EventKind | ((game: GameWorld) => unknown),
    listener: (...args: never[]) => void,
    cancelled?: boolean,
  ): () => void {
    const { game } = this.#around;
    const hear = (...args: unknown[]): void => {
      const { tick } = game;
      this.#waiting.push(() => {
        this.heardAt = tick;
        if (this.#subscriptions.has(stop)) listener(...(args as never[]));
        this.heardAt = undefined;
      });
    };
    const unsubscribe =
      typeof source === 'function'
        ? game.subscribe(() => source(this.game), hear)
        : USES_ONLINE && cancelled
          ? game.onCancelled!(source, hear)
          : game.subscribe(source, hear);
    const stop = (): void => {
      this.#subscriptions.delete(stop);
      unsubscribe();
    };
    this.#subscriptions.add(stop);
    return stop;
  }

  onCancelled(event: EventKind, listener: (...args: never[]) => void): () => void {
    return USES_ONLINE && this.online ? this.subscribe(event, listener, true) : () => {};
  }

  on(event: EventKind, listener: (data: never) => void): () => void {
    const hearer = { event, listener };
    this.#hearers.add(hearer);
    return () => void this.#hearers.delete(hearer);
  }

  override deliver(event: EventKind, data: object): void {
    super.deliver(event, data);
    for (const hearer of this.#hearers)
      if (hearer.event === event)
        this.#waiting.push(() => this.#hearers.has(hearer) && hearer.listener(data as never));
  }

  read<Data>(asset: AssetHandle): Data {
    return this.#around.game.simulation.content.read(asset) as Data;
  }

  screenToWorld(point: Readonly<Vec2>, player = 0): Vec2 {
    return projectionFor(this.shots(), player, point).toWorld(point.x, point.y, Vec2.create());
  }

  worldToScreen({ x, y }: Readonly<Vec2>, player = 0): Vec2 {
    return projectionFor(this.shots(), player).toScreen(x, y, Vec2.create());
  }

  bounds(player = 0): Rect {
    return projectionFor(this.shots(), player).bounds();
  }

  pick(point: Readonly<Vec2>): Picked | null {
    if (!USES_2D || ('isOver' in point && !point.isOver)) return null;
    const hit = this.#around.renderer.pick(point, [this.gameStage.world, this]);
    return hit ? { entity: hit.entity, world: hit.stage === this.gameStage ? 'game' : 'view' } : null;
  }

  poseOf(entity: Entity | null): Pose | undefined {
    if (!USES_2D || !this.gameStage.world.isAlive(entity)) return undefined;
    const [position, scale] = [Vec2.create(), Vec2.create()];
    const rotation = Mat2d.decompose(this.gameStage.matrixOf(entity), position, scale);
    return { x: position.x, y: position.y, rotation, scaleX: scale.x, scaleY: scale.y };
  }

  override(entity: Entity, override: Override): void {
    if (USES_2D) this.gameStage.override(entity, override);
  }

  /** The cameras as they are at this moment. */
  shots(): Shot[] {
    if (USES_2D) this.#ownStage.sync();
    const screen = this.#around.layout();
    // With nothing in 2D, the one shot changes only with the screen.
    if (USES_2D || this.#shots[0]?.projection.screen !== screen)
      this.#shots = cameraShots(this.gameStage, this.#ownStage, screen, this.#around);
    return this.#shots;
  }

  syncDebug(): void {
    if (!USES_2D) return;
    const { world } = this.debug;
    if (world.entityCount > 0) this.#debugStage ??= this.#around.renderer.addStage(world, false);
    this.#debugStage?.sync();
  }

  /** Runs the listeners that wait. If one throws, the rest wait on. */
  runListeners(): void {
    if (this.#waiting.length === 0) return;
    let done = 0;
    try {
      while (done < this.#waiting.length) this.transact(this.#waiting[done++]!);
    } finally {
      this.heardAt = undefined;
      this.#waiting.splice(0, done);
    }
  }

  unsubscribeAll(): void {
    for (const stop of this.#subscriptions) stop();
    this.#lifetime.abort();
  }
}
