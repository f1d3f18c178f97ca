// All that is drawn over the renderer's picture, on a 2D canvas.

import { untracked } from '@preact/signals';
import { includeInactive, type Holdable, type WorldReader } from '../../../../core/ecs/index.ts';
import { Mat4, TAU, Vec2 } from '../../../../core/math/index.ts';
import { Rect } from '../../../../core/spatial/index.ts';
import { Transform2, Transform3 } from '../../../../sim/transform/index.ts';
import { ICONS } from '../widgets/icons.ts';
import type { EntityGizmo, Gizmo, Pointer, ShownGame, Tool } from './api.ts';
import type { Extents } from './extents.ts';
import { MARKER_RADIUS, placeMarkers } from './markers.ts';
import { CanvasPen, type DrawnHandle } from './pen.ts';
import { AXIS_COLORS, sightOfGame } from './sight.ts';
import type { ViewportState } from './state.ts';

/** What the pointer is doing. */
export interface Pointing {
  readonly hover: Pointer | undefined;
  /** Being dragged out, on the screen. */
  readonly box: Rect | undefined;
  /** Where an asset would land. */
  readonly landing: Pointer['world'] | undefined;
}

export const ACCENT = '#f9ad45';
/** For each gizmo, and for the selection. More would take longer than a frame, and couldn't be told apart. */
const MOST_DRAWN = 1000;
/** In pixels, between the lines of the 2D grid. */
const LEAST_CELL = 12;

export class Overlay {
  /** Those of the last drawing. */
  handles: DrawnHandle[] = [];
  readonly #state: ViewportState;
  readonly #context: CanvasRenderingContext2D;
  /** Each is reported once, though it fails in every drawing. */
  readonly #failed = new WeakSet<object>();

  constructor(state: ViewportState, context: CanvasRenderingContext2D) {
    this.#state = state;
    this.#context = context;
  }

  draw({ hover, box, landing }: Pointing): void {
    const [state, context] = [this.#state, this.#context];
    const { densityX, densityY } = state.screen.value;
    const game = state.game.value;
    context.reset();
    context.scale(densityX, densityY);
    this.handles = [];
    if (game && !game.free.value) return this.#drawOverGame(game);
    const { extents, sight, editable } = state;
    if (!extents) return;

    const pen = new CanvasPen({ context, sight, handles: editable && this.handles });
    if (sight.dimensions === '2d') {
      if (state.settings.grid) drawFlatGrid(pen, context, state.steps.move);
      this.#drawSelection(pen, extents);
    }
    for (const gizmo of this.#shownGizmos())
      this.#attempt(gizmo, () =>
        gizmo.component !== undefined ? this.#drawEach(gizmo, pen, extents) : gizmo.draw(pen, extents.world),
      );
    this.#drawMarkers(extents);
    const tool = editable && state.tools.get(state.tool.value);
    if (tool) this.#attempt(tool, () => tool.draw?.(pen, hover));
    if (landing) {
      const normal = sight.dimensions === '3d' ? { x: 0, y: 1 } : undefined;
      pen.circle(
        landing,
        22 * sight.unitsPerPixel(landing),
        { color: ACCENT, fill: `${ACCENT}30`, width: 2 },
        normal,
      );
      pen.dot(landing, 3, { color: ACCENT });
    }
    if (!box) return;
    Object.assign(context, { fillStyle: '#7db4ff22', strokeStyle: '#7db4ff', lineWidth: 1 });
    context.fillRect(box.x, box.y, box.width, box.height);
    context.strokeRect(
      Math.round(box.x) + 0.5,
      Math.round(box.y) + 0.5,
      Math.round(box.width),
      Math.round(box.height),
    );
  }

  #shownGizmos(): Gizmo[] {
    const { gizmos, settings } = this.#state;
    return gizmos.items.value.filter(({ title }) => !title || !settings.hidden.includes(title));
  }

  #drawOverGame(game: ShownGame): void {
    const gizmos = this.#shownGizmos().filter((gizmo) => gizmo.component === undefined && gizmo.inGame);
    const sight = gizmos.length > 0 ? sightOfGame(game) : undefined;
    if (!sight) return;
    const pen = new CanvasPen({ context: this.#context, sight });
    for (const gizmo of gizmos)
      if (gizmo.component === undefined) this.#attempt(gizmo, () => gizmo.draw(pen, game.game.world));
  }

  #drawEach(gizmo: EntityGizmo, pen: CanvasPen, extents: Extents): void {
    const source = this.#state.editor.source.value!;
    const { world } = source;
    const kind =
      typeof gizmo.component === 'string' ? (world.findKind(gizmo.component) as Holdable) : gizmo.component;
    if (!kind) return;
    if (world.count([kind, includeInactive]) === 0) return;
    const chosen = this.#state.highlighted.value;
    const entities = gizmo.always
      ? world.all([kind])
      : [...chosen].filter((entity) => world.has(entity, kind));
    const [own, other] = pen.sight.dimensions === '2d' ? [Transform2, Transform3] : [Transform3, Transform2];
    for (const entity of entities.slice(0, MOST_DRAWN)) {
      if (world.has(entity, other) && !world.has(entity, own)) continue;
      const subject = {
        world: world as WorldReader,
        entity,
        path: source.pathOf(entity),
        selected: chosen.has(entity),
      };
      gizmo.draw(pen.within(extents.matrixOf(entity)), subject);
    }
  }

  #drawSelection(pen: CanvasPen, extents: Extents): void {
    const selected = new Set(this.#state.selected.value);
    const spare = Mat4.create();
    let left = MOST_DRAWN;
    for (const entity of this.#state.highlighted.value) {
      if (left-- === 0) return;
      const box = extents.boxOf(entity);
      const ink = selected.has(entity) ? { color: ACCENT, width: 1.5 } : { color: ACCENT, opacity: 0.6 };
      if (box) pen.within(extents.matrixOf(entity, spare)).rect(Rect.fromCorners(box.min, box.max), ink);
    }
  }

  #drawMarkers(extents: Extents): void {
    const [{ markers, highlighted, sight }, context] = [this.#state, this.#context];
    for (const { entity, icon, color, screen } of placeMarkers(markers.value, extents, sight)) {
      context.save();
      context.translate(screen.x, screen.y);
      context.beginPath();
      context.arc(0, 0, MARKER_RADIUS - (icon === 'entity' ? 4 : 0), 0, TAU);
      Object.assign(context, { fillStyle: '#14161a99', strokeStyle: ACCENT, lineWidth: 2 });
      context.fill();
      if (highlighted.value.has(entity)) context.stroke();
      context.translate(-8, -8);
      Object.assign(context, { strokeStyle: color, lineWidth: 1.3, lineCap: 'round', lineJoin: 'round' });
      context.stroke(new Path2D(ICONS[icon].replace('*', '')));
      context.restore();
    }
  }

  /** A plug-in's mistake mustn't take the viewport with it. */
  #attempt(owner: Gizmo | Tool, draw: () => void): void {
    try {
      draw();
    } catch (error) {
      if (!this.#failed.has(owner)) untracked(() => this.#state.editor.report(error));
      this.#failed.add(owner);
    }
  }
}

/** Its cell is the snapping step, doubled until the lines can be told apart. */
function drawFlatGrid({ sight }: CanvasPen, context: CanvasRenderingContext2D, step: number): void {
  const { width, height } = sight;
  const [topLeft, origin] = [sight.toWorld(Vec2.create()), sight.toScreen(Vec2.create())!];
  const pixel = sight.unitsPerPixel(topLeft);
  const cell = step * 2 ** Math.max(0, Math.ceil(Math.log2((LEAST_CELL * pixel) / step)));
  const rule = (axis: 'x' | 'y', at: number, color: string, opacity: number): void => {
    Object.assign(context, { fillStyle: color, globalAlpha: opacity });
    if (axis === 'x') context.fillRect(Math.round(at), 0, 1, height);
    else context.fillRect(0, Math.round(at), width, 1);
  };
  for (const [axis, length] of [['x', width] as const, ['y', height] as const]) {
    const gap = cell / pixel;
    const first = Math.ceil(-origin[axis] / gap);
    for (let nth = 0; nth <= length / gap; nth++)
      rule(axis, origin[axis] + (first + nth) * gap, '#98a0b0', (first + nth) % 4 === 0 ? 0.22 : 0.09);
  }
  rule('y', origin.y, AXIS_COLORS[0], 0.6);
  rule('x', origin.x, AXIS_COLORS[1], 0.6);
  context.globalAlpha = 1;
}
