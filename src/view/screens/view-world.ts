import { USES_2D, USES_ONLINE } from '#mode';
import type { AssetHandle } from '../../core/assets/index.ts';
import { World, type EventKind } from '../../core/ecs/index.ts';
import { Mat2d, Vec2 } from '../../core/math/index.ts';
import type { Entity, Fields, Inits } from '../../core/schema/index.ts';
import type { Rect } from '../../core/spatial/index.ts';
import type { Command } from '../../sim/input/index.ts';
import type { GameWorld } from '../../sim/schedule/index.ts';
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
  Inbox,
  type Assets,
  type Feature,
  type Frame,
  type Hooks,
  type Host,
  type Online,
  type Picked,
  type Pose,
  type SendOptions,
} from '../features/index.ts';
import type { Override, Renderer, Stage } from '../render/index.ts';
import type { Presenter, PresenterOptions } from './presenter.ts';
import type { Solids } from './solid-hook.ts';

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
  readonly #around: Surroundings;
  readonly #ownStage!: Stage;
  /** Made by the first debug line, so that a game without any pays nothing for it. */
  #shots: Shot[] = [];
  #debugStage: Stage | undefined;
  readonly #inbox: Inbox;
  readonly #hearers = new Set<{ readonly event: EventKind; readonly listener: (data: never) => void }>();
  readonly #lifetime = new AbortController();
  readonly signal: AbortSignal = this.#lifetime.signal;

  constructor(around: Surroundings) {
    super();
    // Far from the simulation's, so that a handle given to the wrong world is found stale.
    this.storage.generation = 1 << 30;
    const { game, renderer } = (this.#around = around);
    this.#inbox = new Inbox(game);
    this.game = this.#inbox.world;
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

  get heardAt(): number | undefined {
    return this.#inbox.heardAt;
  }

  get paused(): boolean {
    return this.#around.game.paused;
  }

  set paused(paused: boolean) {
    this.#around.game.paused = paused;
  }

  get speed(): number {
    return this.#around.game.speed;
  }

  set speed(speed: number) {
    this.#around.game.speed = speed;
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
    options?: SendOptions<Reason>,
  ): void {
    this.#inbox.send(command, args, options);
  }

  subscribe(
    source: EventKind | ((game: GameWorld) => unknown),
    listener: (...args: never[]) => void,
  ): () => void {
    return this.#inbox.subscribe(source, listener);
  }

  onCancelled(event: EventKind, listener: (...args: never[]) => void): () => void {
    return USES_ONLINE && this.online ? this.#inbox.subscribe(event, listener, true) : () => {};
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
        this.#inbox.waiting.push(() => this.#hearers.has(hearer) && hearer.listener(data as never));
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

  pick(point: Readonly<Vec2>): Picked | undefined {
    if (!USES_2D || ('isOver' in point && !point.isOver)) return undefined;
    const hit = this.#around.renderer.pick(point, [this.gameStage.world, this]);
    return hit ? { entity: hit.entity, world: hit.stage === this.gameStage ? 'game' : 'view' } : undefined;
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
    this.#inbox.drain(this);
  }

  unsubscribeAll(): void {
    this.#inbox.close();
    this.#lifetime.abort();
  }
}
