import { USES_2D, USES_DEBUG3, USES_EFFECTS, USES_MODELS, USES_PICK3, USES_RESIDENCY } from '#mode';
import type { AssetHandle } from '../../../core/assets/index.ts';
import type { Color } from '../../../core/math/index.ts';
import type { Entity } from '../../../core/schema/index.ts';
import type { Box3 } from '../../../core/spatial/index.ts';
import { systemClock, type Clock } from '../../../platform/clock/index.ts';
import { Camera2, Environment, Sky } from '../../../sim/appearance/index.ts';
import {
  AutoFraming,
  CameraViewpoints,
  hostViewpoints,
  SolidProjection,
  type PointerPlane,
  type Shot,
  type SolidShot,
  type Viewpoint,
} from '../../cameras/index.ts';
import type { Device } from '../../gpu/index.ts';
import {
  MeshRenderer,
  type MakeEffects,
  type MeshRendererOptions,
  type MeshStage,
  type Pace,
  type SceneGuest,
} from '../../meshes/index.ts';
import type { Onlookers } from '../../posing/index.ts';
import { colorOf, type RenderStats } from '../../render/index.ts';
import type { FrameStats, Solids } from '../solid-hook.ts';
import type { Surroundings, ViewWorld } from '../view-world.ts';
import { DebugLines } from './debug-lines.ts';
import type { Picked3 } from './frame3.ts';
import type { Graphics } from './graphics.ts';
import { shadersFor } from './shaders.ts';
import type { View3 } from './view3.ts';
import { Warmer } from './warmer.ts';

type Shot3 = SolidShot<SolidProjection>;

const OPAQUE = { r: 0, g: 0, b: 0, a: 1 };
/** No player's, and not shared either, so that a pointer passes through it. */
const NOBODY = -2;

/** Draws a game's meshes among its sprites. */
export class SolidPresenter implements Solids {
  readonly lines: DebugLines | undefined = USES_DEBUG3 ? new DebugLines() : undefined;
  readonly stages: readonly [game: MeshStage, own: MeshStage];
  readonly guests: SceneGuest[] = [];
  readonly graphics: Graphics;
  pace: Pace = 'jump';
  /** A headless game has none, so that its frames don't depend on the machine. */
  declare readonly clock: Clock | undefined;
  readonly #options: MeshRendererOptions;
  readonly #frame: ViewWorld;
  readonly #around: Surroundings;
  readonly #renderer: MeshRenderer;
  readonly #warmer: Warmer;
  readonly #framing = new AutoFraming();
  readonly #viewpoints: CameraViewpoints;
  readonly #plane: PointerPlane;
  /** The view's, if it gave one. */
  readonly #background: Color | undefined;
  /** The last frame's. */
  #shown: readonly (Shot | Shot3)[] = [];
  /** Of the frame in hand, or else of the last. */
  #onlookers: Onlookers | undefined;
  #lineDraws = 0;
  #isDrawing = false;
  #isDisposed = false;

  constructor(frame: ViewWorld, around: Surroundings, view: View3, settings: Graphics) {
    const { game, device, assets, log } = around;
    this.#frame = frame;
    this.#around = around;
    this.#plane = view.pointerPlane ?? 'xz';
    this.#background = view.background === undefined ? undefined : colorOf(view.background);
    const poses = {
      read: (handle: AssetHandle) => frame.read(handle),
      tick: () => game.tick,
      ...(USES_MODELS && { onlookers: () => this.#onlookers }),
    };
    this.graphics = settings;
    if (USES_RESIDENCY && device.backend !== 'null') this.clock = systemClock;
    this.#options = {
      shaders: shadersFor(device.backend),
      assets,
      log,
      settings,
      poses,
      guests: this.guests,
      ...(USES_RESIDENCY && { pacing: this }),
    };
    const renderer = new MeshRenderer(device, this.#options);
    this.#renderer = renderer;
    this.stages = [renderer.addStage(game.world, true), renderer.addStage(frame, false)];
    this.#viewpoints = new CameraViewpoints(...this.stages, log);
    this.#warmer = new Warmer(
      renderer,
      () => game.simulation.content.source.manifest,
      (handle) => assets.get(handle) !== undefined,
    );
  }

  async warm(): Promise<void> {
    if (this.#isDisposed) return;
    this.#sync();
    await this.#warmer.warmAll();
  }

  setEffects(make: MakeEffects): void {
    if (!USES_EFFECTS) return;
    this.#options.effects = make;
    this.#renderer.rebuild(this.#renderer.device);
  }

  keep(): void {
    this.stages[0].sync();
    this.stages[0].places.keep();
  }

  startFrame(): void {
    this.stages[0].places.lag = 1 - this.#frame.alpha;
  }

  interleave(flat: readonly Shot[]): (Shot | Shot3)[] {
    return this.#among(flat, this.shots());
  }

  prepare(flat: readonly Shot[]): (Shot | Shot3)[] {
    const cameras = this.#cameras();
    const shots = this.shots(cameras);
    if (USES_MODELS) {
      const viewpoints = [...cameras, ...shots.map(({ projection }) => projection.viewpoint)];
      this.#onlookers = { viewpoints, farAnimation: this.graphics.farAnimation };
    }
    this.#lineDraws = 0;
    this.#renderer.beginFrame(this.#frame.time);
    this.#isDrawing = true;
    for (const viewpoint of cameras) if (viewpoint.pictureOf) this.#renderer.draw(viewpoint);
    return (this.#shown = this.#among(flat, shots));
  }

  endFrame(): void {
    if (this.#isDisposed) return;
    if (this.#isDrawing) this.#renderer.endFrame();
    this.#isDrawing = false;
    if (USES_RESIDENCY) this.pace = 'play';
    for (const stage of this.stages) stage.clearOverrides();
    this.lines?.clear();
  }

  addStats(flat: RenderStats): FrameStats {
    const meshes = this.#renderer.stats;
    return { ...flat, draws: flat.draws + meshes.draws + this.#lineDraws, meshes };
  }

  noteAsset(handle: AssetHandle): void {
    if (this.#isDisposed) return;
    this.#renderer.noteAsset(handle);
    this.#sync();
    this.#warmer.noteAsset(handle);
  }

  rebuild(device: Device): void {
    this.lines?.release();
    this.#sync();
    if (USES_RESIDENCY) this.pace = 'jump';
    this.#renderer.rebuild(device);
  }

  dispose(): void {
    this.#isDisposed = true;
    this.#shown = [];
    this.lines?.release();
    this.#viewpoints.stop();
    this.#renderer.dispose();
  }

  /** The 3D cameras on the screen as they are at this moment, bottom first. */
  shots(cameras: readonly Viewpoint[] = this.#cameras()): Shot3[] {
    const { presenter, layout, log, renderer } = this.#around;
    const screen = layout();
    const given = presenter.viewpoint;
    const viewpoints = given
      ? hostViewpoints([given].flat(), screen, log)
      : cameras.filter(({ pictureOf }) => !pictureOf);
    const framed =
      !given && viewpoints.length === 0 && this.#framing.viewpoint(this.#renderer.bounds(), screen);
    return (framed ? [framed] : viewpoints).map((plain) => {
      const viewpoint = this.#withBackground(plain);
      const { order, player, sky, background } = viewpoint;
      return {
        camera: { order, player, background: sky ? OPAQUE : background },
        projection: new SolidProjection(screen, viewpoint, this.#plane),
        draw: (clear) => {
          this.#renderer.draw(viewpoint, clear);
          this.#lineDraws += this.lines?.draw(renderer.device, viewpoint) ?? 0;
        },
      };
    });
  }

  /** In the last picture, from the top camera down to one that hides the rest. */
  async pick(x: number, y: number): Promise<Picked3 | undefined> {
    if (!USES_PICK3) return undefined;
    const asked = [];
    for (const shot of this.#shown.toReversed()) {
      if (!shot.projection.covers(x, y)) continue;
      if ('draw' in shot) {
        const { viewpoint, screen } = shot.projection;
        asked.push(this.#renderer.pick(viewpoint, x * screen.densityX, y * screen.densityY));
      }
      if (shot.camera.background.a === 1) break;
    }
    const hit = (await Promise.all(asked)).find(Boolean);
    if (!hit || this.#isDisposed) return undefined;
    const { stage, entity, position, distance } = hit;
    return { entity, world: stage === this.stages[0] ? 'game' : 'view', point: position, distance };
  }

  bounds(): Box3 | undefined {
    this.#sync();
    return this.#renderer.bounds();
  }

  /** That of the world in which the entity lives. */
  stageOf(entity: Entity | null): MeshStage | undefined {
    this.#sync();
    return this.stages.find(({ world }) => world.isAlive(entity));
  }

  #sync(): void {
    for (const stage of this.stages) stage.sync();
  }

  #cameras(): readonly Viewpoint[] {
    const { layout, renderer } = this.#around;
    this.#sync();
    return this.#viewpoints.read(layout(), renderer.device.limits.textureSize);
  }

  /** A view's own background takes the place of the sky that a scene gets when it asks for none. */
  #withBackground(viewpoint: Viewpoint): Viewpoint {
    const background = this.#background;
    if (!background || !viewpoint.sky || viewpoint.background.a > 0) return viewpoint;
    if (background.a === 1) return { ...viewpoint, background };
    // The canvas has been cleared to it, and must not get it twice.
    const asksForSky = this.stages.some(({ world }) => world.count([Sky]) + world.count([Environment]) > 0);
    return { ...viewpoint, sky: asksForSky };
  }

  /** At an equal order, 2D is drawn over 3D. With no `Camera2`, it is drawn over all of it. */
  #among(flat: readonly Shot[], solid: Shot3[]): (Shot | Shot3)[] {
    const hasCamera2 =
      USES_2D &&
      this.stages.some(({ world }) =>
        world.all([Camera2]).some((entity) => world.get(entity, Camera2).active),
      );
    if (hasCamera2) return [...solid, ...flat].sort((a, b) => a.camera.order - b.camera.order);
    return [...solid, ...flat.map((shot) => ({ ...shot, camera: { ...shot.camera, player: NOBODY } }))];
  }
}
