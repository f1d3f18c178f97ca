// What panels and plug-ins know of the viewport. Screen points are CSS pixels from its top left.

import type { ReadonlySignal, Signal } from '@preact/signals';
import type { Holdable, WorldReader } from '../../../../core/ecs/index.ts';
import type { Mat4, Vec2, Vec3 } from '../../../../core/math/index.ts';
import type { Entity } from '../../../../core/schema/index.ts';
import type { Ray3, Rect } from '../../../../core/spatial/index.ts';
import type { Frame } from '../../../../view/features/index.ts';
import type { GameLink, PresenterOptions } from '../../../../view/screens/index.ts';
import type { IconName } from '../widgets/index.ts';

/** Whether the viewport shows a plane or a space. */
export type Dimensions = '2d' | '3d';

/** A place in the world. In 2D it needs no `z`. */
export type Point = Readonly<Vec2 & { z?: number }>;

/** Colours are CSS's, and lengths are pixels on the screen. */
export interface Ink {
  /** Default white, or none if there is a `fill`. */
  readonly color?: string;
  readonly fill?: string;
  /** Default 1. */
  readonly width?: number;
  readonly dashed?: boolean;
  readonly opacity?: number;
}

/** A way of seeing the world on the screen. */
export interface Sight {
  readonly dimensions: Dimensions;
  readonly width: number;
  readonly height: number;
  /** Undefined for a point behind the eye. */
  toScreen(point: Point): Vec2 | undefined;
  /** In 2D it runs along −Z. */
  ray(screen: Readonly<Vec2>): Ray3;
  /** Where the ray meets the XY plane in 2D, or the grid in 3D. If it misses, a point some way along it. */
  toWorld(screen: Readonly<Vec2>): Vec3;
  /** How long a pixel is in the world, at a point. */
  unitsPerPixel(at: Point): number;
}

/** Draws over the scene, in the world's coordinates. */
export interface Pen {
  readonly sight: Sight;
  line(from: Point, to: Point, ink?: Ink): void;
  /** Open, as a trail is. */
  path(points: readonly Point[], ink?: Ink): void;
  polygon(points: readonly Point[], ink?: Ink): void;
  /** In the XY plane. */
  rect(rect: Readonly<Rect>, ink?: Ink): void;
  /** Round `normal`, by default +Z. */
  circle(center: Point, radius: number, ink?: Ink, normal?: Point): void;
  box(min: Point, max: Point, ink?: Ink): void;
  sphere(center: Point, radius: number, ink?: Ink): void;
  arrow(from: Point, to: Point, ink?: Ink): void;
  /** `radius` is in pixels. */
  dot(at: Point, radius: number, ink?: Ink): void;
  text(at: Point, text: string, ink?: Ink): void;
  /** Part of a picture, from `source`'s pixels onto the parallelogram with these three corners. */
  image(
    picture: CanvasImageSource,
    source: Readonly<Rect>,
    corners: readonly [topLeft: Point, topRight: Point, bottomLeft: Point],
    opacity?: number,
  ): void;
  /** A pen for the coordinates that the matrix takes to this one's. */
  within(matrix: Mat4): Pen;
  /** A dot that can be dragged while the scene is being edited. */
  handle(at: Point, handle: Handle): void;
}

/** A point of a gizmo that can be dragged. */
export interface Handle {
  readonly ink?: Ink;
  /** It slides along this. Without it, it moves in the plane of the screen. */
  readonly along?: Point;
  /** `to` is in the pen's coordinates. Batches that are given `merge` make one step, which Escape takes back. */
  drag(to: Vec3, merge: string): void;
}

/** An entity that a gizmo is drawn for. */
export interface GizmoSubject {
  readonly world: WorldReader;
  readonly entity: Entity;
  /** Its path of ids, if a file gave it. */
  readonly path: string | undefined;
  readonly selected: boolean;
}

/** Drawn again after any change to the scene, the selection, the camera or a signal that it has read. */
export type Gizmo = SceneGizmo | EntityGizmo;

interface NamedGizmo {
  readonly id: string;
  /** With one, it can be switched off in the viewport's menu, along with any others of that title. */
  readonly title?: string;
}

/** Draws over the whole scene. */
export interface SceneGizmo extends NamedGizmo {
  readonly component?: undefined;
  /** It is also drawn over the running game's own picture. */
  readonly inGame?: boolean;
  draw(pen: Pen, world: WorldReader): void;
}

/** Draws over each entity that has a component. */
export interface EntityGizmo extends NamedGizmo {
  /** It is drawn for each entity with this component, or with the one of this name. */
  readonly component: Holdable | string;
  /** By default only for those that are selected. */
  readonly always?: boolean;
  /** The pen draws in the entity's own coordinates. */
  draw(pen: Pen, subject: GizmoSubject): void;
}

/** Where the pointer is in the viewport, and which modifier keys are down. */
export interface Pointer {
  readonly screen: Vec2;
  /** As `Sight.toWorld` gives it. */
  readonly world: Vec3;
  readonly ray: Ray3;
  readonly shift: boolean;
  readonly alt: boolean;
  /** Control, or Command. */
  readonly mod: boolean;
}

/** What follows a press of the left button. */
export interface Drag {
  move?(pointer: Pointer): void;
  end?(pointer: Pointer): void;
  /** After Escape. What was applied with the press's `merge` has been taken back. */
  cancel?(): void;
}

/** Has the left button while it is chosen. The camera keeps the others. */
export interface Tool {
  readonly id: string;
  readonly title: string;
  /** With one, it has a button in the viewport's bar. */
  readonly icon?: IconName;
  /** As a command's. */
  readonly shortcut?: string;
  /** CSS's. */
  readonly cursor?: string;
  /** Without a result, the press selects. Batches that are given `merge` make one step. */
  press?(pointer: Pointer, merge: string): Drag | undefined;
  /** `hover` is undefined while the pointer is elsewhere. */
  draw?(pen: Pen, hover: Pointer | undefined): void;
}

/** Where something was let go. */
export interface Drop {
  readonly pointer: Pointer;
  /** On the surface under the pointer, or else on the grid. It is snapped if snapping is on. */
  readonly position: Vec3;
  /** The id path of the innermost entity there. */
  readonly over: string | undefined;
}

/** The latest that accepts a payload gets it. */
export interface DropTarget<Payload = unknown> {
  accepts(payload: Payload): boolean;
  drop(payload: Payload, drop: Drop): void;
}

/** A running game, for the viewport to show in place of the scene. */
export interface ShownGame {
  /** It holds the game's own canvas, and is laid over the viewport unless `free`. */
  readonly element: HTMLElement;
  /** Whether the viewport's own camera looks at the game's world instead. */
  readonly free: ReadonlySignal<boolean>;
  /** A `Game` is one. If its `world` is replaced, the viewport follows. */
  readonly game: GameLink;
  /** The frame of the game's own view, through whose cameras `inGame` gizmos are drawn. */
  frame(): Frame | undefined;
}

/** The panel that shows the open scene. */
export interface Viewport {
  /** It follows what the document holds, until it is set. */
  readonly dimensions: ReadonlySignal<Dimensions>;
  /** The id of the chosen tool: `select`, `move`, `rotate`, `scale`, or one that was added. */
  readonly tool: Signal<string>;
  readonly sight: Sight;
  /** What the camera looks at, which is where a new entity belongs. */
  readonly focus: Vec3;
  /** While it is set, the viewport draws in every frame, and edits nothing. */
  readonly game: Signal<ShownGame | undefined>;

  /** Each of these returns the function that removes what it added. */
  addTool(tool: Tool): () => void;
  addGizmo(gizmo: Gizmo): () => void;
  addDropTarget<Payload>(target: DropTarget<Payload>): () => void;

  /** Moves the camera to show those id paths: by default the selection, or failing that everything. */
  frame(paths?: readonly string[]): void;
  /** The id path of the innermost entity at a point on the screen. */
  pick(screen: Readonly<Vec2>): Promise<string | undefined>;
  /** @internal What it draws with, while its panel is open. */
  graphics(): Pick<PresenterOptions, 'device' | 'assets'> | undefined;
  /** For a change that it can't know of. */
  redraw(): void;
}
