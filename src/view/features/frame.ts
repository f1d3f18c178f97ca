import type { AssetHandle, Manifest } from '../../core/assets/index.ts';
import type { EventKind, Snapshot, WorldWriter } from '../../core/ecs/index.ts';
import type { Vec2 } from '../../core/math/index.ts';
import type { Entity, Fields, Frozen, Inits, Values } from '../../core/schema/index.ts';
import type { Rect } from '../../core/spatial/index.ts';
import type { ActionSpec, Command, Outcome } from '../../sim/input/index.ts';
import type { JobService } from '../../sim/jobs/index.ts';
import type { GameWorld } from '../../sim/schedule/index.ts';
import type { EventListener, Rules, StartOptions } from '../../sim/simulation/index.ts';
import type { Size } from '../cameras/index.ts';
import type { ActionMap, Devices } from '../devices/index.ts';
import type { Override } from '../render/index.ts';
import type { Assets } from './assets.ts';
import type { DebugDrawing } from './debug.ts';
import type { Online } from './online.ts';

/** Where an entity is drawn, in the world's units. */
export interface Pose {
  x: number;
  y: number;
  /** In radians, anticlockwise. */
  rotation: number;
  scaleX: number;
  scaleY: number;
}

/** The entity under a point, and which world it is in. */
export interface Picked {
  readonly entity: Entity;
  /** A handle is good only in its own world. */
  readonly world: 'game' | 'view';
}

/** The running game, as far as saves and settings need it. */
export interface Host {
  readonly project: {
    readonly id: string;
    readonly tickRate: number;
    readonly manifest: Manifest;
    /** Each cooked file's address. */
    readonly files: Readonly<Record<string, string>>;
    readonly rules: Rules;
    readonly settings?: unknown;
  };
  /** For `runJob`. Its `stats` say where jobs have run. */
  readonly jobs?: Pick<JobService, 'run' | 'stats'>;
  readonly tick: number;
  readonly world: GameWorld;
  snapshot(): Snapshot;
  restore(snapshot: Snapshot, options?: { readonly anew?: boolean }): void;
  /** Begins a new game in this one's place. The default seed is 0. */
  startOver(options?: StartOptions): void;
  subscribe<Value>(select: (game: GameWorld) => Value, listener: (value: Value) => void): () => void;
}

/** Who sends a command, and who hears its outcome. */
export interface SendOptions<Reason extends string> {
  /** Default 0. Online it is sent as this machine's player. */
  readonly player?: number;
  /** Runs before `update`, in the frame whose tick took the command. */
  readonly reply?: (outcome: Outcome<Reason>) => void;
}

/** What every view has of its game, in a page or in a terminal. */
export interface GameFrame<Spec extends ActionSpec = ActionSpec> {
  /** The simulated world, for reading. To change it, `send` a command. */
  readonly game: GameWorld;
  /** For `openSaves` and `openSettings`. */
  readonly host: Host;
  /** How many ticks have run. */
  readonly tick: number;
  /** Whom this machine plays: 0 offline, and null for a spectator. To controls, cameras and UI that is always local player 0. */
  readonly player: number | null;
  /** Undefined offline. It is the same for the view's whole life, since joining and leaving start the view again. */
  readonly online: Online | undefined;
  /** While true, frames go on and ticks don't. Online the match goes on, and only the player's controls rest. */
  paused: boolean;
  /** Ticks for each tick's worth of time. Online it is 1, and can't be changed. */
  speed: number;
  /** Seconds since the last frame. */
  readonly dt: number;
  /** Seconds since the view started. */
  readonly time: number;
  /** The keyboard, mouse, touch screen and pads, on frame time. Reading them takes nothing from the ticks. */
  readonly devices: Devices;
  /** Turns devices into the rules' actions: contexts, bindings and local players. */
  readonly controls: ActionMap<Spec>;
  /** Aborts when the view ends, with its game or for an edit. Give it to listeners that the view adds to the page. */
  readonly signal: AbortSignal;

  /** Has a local player join at the next tick. */
  join(player: number): void;
  /** Has a local player leave at the next tick. */
  leave(player: number): void;
  /** Sends a command for the next tick. Its outcome goes to the option `reply`, and bad arguments throw here. */
  send<F extends Fields, Reason extends string>(
    command: Command<F, Reason>,
    args?: Inits<F>,
    options?: SendOptions<Reason>,
  ): void;
  /** Hears each of the game's events of a kind, before `update`. Returns the function that unsubscribes. */
  subscribe<F extends Fields>(event: EventKind<F>, listener: EventListener<F>): () => void;
  /** Hears a value derived from the game: before the next `update`, then whenever it has changed. */
  subscribe<Value>(select: (game: GameWorld) => Value, listener: (value: Value) => void): () => void;
  /** Online, hears each event that was predicted and heard, and then didn't happen. Its stamp is the one that it had. */
  onCancelled<F extends Fields>(event: EventKind<F>, listener: EventListener<F>): () => void;
  /** An asset's data, as the rules read it. */
  read<Data = unknown>(asset: AssetHandle): Data;
}

/**
 * The view's own world, which lives on frame time and is never hashed, saved or sent. A point on the
 * screen is in CSS pixels from the canvas's top left, as the mouse's is.
 */
export interface Frame<Spec extends ActionSpec = ActionSpec> extends GameFrame<Spec>, WorldWriter {
  /** How far the picture lies from the tick before last, at 0, to the last one. */
  readonly alpha: number;
  /** The size of what shows, in the pixels that a `Hud` counts in. */
  readonly screen: Size;
  /** Draws hairlines over the world, for this frame only. */
  readonly debug: DebugDrawing;
  readonly assets: Assets;

  /** Runs before each frame from now on, and before `update`. Called in `start`, it can share that one's variables. Returns the function that stops it. */
  eachFrame(run: () => void): () => void;
  /** Hears each event of a kind that is emitted in the view's own world, before the next `update`. */
  on<F extends Fields>(event: EventKind<F>, listener: (data: Frozen<Values<F>>) => void): () => void;

  /** Through the player's top camera at that point. */
  screenToWorld(point: Readonly<Vec2>, player?: number): Vec2;
  /** Through the player's largest camera. */
  worldToScreen(point: Readonly<Vec2>, player?: number): Vec2;
  /** The upright box around what the player's largest camera shows. */
  bounds(player?: number): Rect;
  /** The top sprite or shape at a point on the screen, in the last picture. A sprite counts as its whole rectangle. */
  pick(point: Readonly<Vec2>): Picked | undefined;
  /** Where a simulated entity is drawn in this frame, or undefined if it has gone. */
  poseOf(entity: Entity | null): Pose | undefined;
  /** Changes how a simulated entity is drawn, for this frame only. */
  override(entity: Entity, override: Override): void;
}
