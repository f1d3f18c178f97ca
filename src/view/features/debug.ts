import { World } from '../../core/ecs/index.ts';
import type { Vec2 } from '../../core/math/index.ts';
import type { ColorInit } from '../../core/schema/index.ts';
import type { Rect } from '../../core/spatial/index.ts';
import { Shape } from '../../sim/appearance/index.ts';
import { Transform2 } from '../../sim/transform/index.ts';
import { DEBUG_LAYER } from '../render/index.ts';

type Point = Readonly<Vec2>;
type Figure = Parameters<typeof Shape>[0];

/** Lines a pixel wide, in world units, over all that a camera shows. They last for one frame. */
export interface DebugDrawing {
  line(from: Point, to: Point, color?: ColorInit): void;
  rect(rect: Readonly<Rect>, color?: ColorInit): void;
  circle(center: Point, radius: number, color?: ColorInit): void;
  polygon(points: readonly Point[], color?: ColorInit): void;
}

/** An outline is never drawn thinner than a pixel. */
const HAIRLINE = 1e-9;

/** Draws with shapes in a world of its own, where the view's queries don't meet them. */
export class DebugShapes implements DebugDrawing {
  readonly world: World = new World();

  line(from: Point, to: Point, color?: ColorInit): void {
    this.#through('line', [from, to], color);
  }

  rect({ x, y, width, height }: Readonly<Rect>, color?: ColorInit): void {
    this.#add(
      { x: x + width / 2, y: y + height / 2 },
      { width: Math.abs(width), height: Math.abs(height) },
      color,
    );
  }

  circle(center: Point, radius: number, color?: ColorInit): void {
    this.#add(center, { kind: 'ellipse', width: radius * 2, height: radius * 2 }, color);
  }

  polygon(points: readonly Point[], color?: ColorInit): void {
    this.#through('polygon', points, color);
  }

  clear(): void {
    if (this.world.entityCount === 0) return;
    for (const entity of this.world.all([Shape])) this.world.despawn(entity);
  }

  /** Points are taken from the first, which keeps them small enough for 32 bits far from the origin. */
  #through(kind: 'line' | 'polygon', points: readonly Point[], color: ColorInit | undefined): void {
    const [first] = points;
    if (first)
      this.#add(
        first,
        { kind, points: points.map(({ x, y }) => ({ x: x - first.x, y: y - first.y })) },
        color,
      );
  }

  #add({ x, y }: Point, figure: Figure, outline: ColorInit = '#0f0'): void {
    const look = { outline, outlineWidth: HAIRLINE, thickness: 0, fill: { a: 0 }, layer: DEBUG_LAYER };
    this.world.spawn(Transform2({ x, y }), Shape({ ...figure, ...look }));
  }
}
