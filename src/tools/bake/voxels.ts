// navcat, a port of Recast, finds the walkable ground among voxels and outlines it. Its steps that are used here
// call none of Math's approximate functions, so a bake is the same on every machine.

import * as recast from 'navcat';
import { fail } from '../../core/errors/index.ts';
import type { NavMeshSettings } from '../../core/formats/index.ts';
import { cos, tan, Vec3 } from '../../core/math/index.ts';
import { plumbLine } from './plumb-line.ts';
import { boundsOf, type Solid, type Triangle } from './solids.ts';

const MOST_COLUMNS = 2 ** 22;
const MOST_LAYERS = 8191;
/** Areas are numbered from 1 by their cost, since the higher number wins where two meet. This is the highest. */
const OBSTACLE = 63;
/** In cells: how far an outline may stray, the least region that isn't merged, and the spacing of heights. */
const OUTLINE_ERROR = 1.2;
const MERGED_AREA = 400;
const SAMPLE_GAP = 4;
const MOST_CORNERS = 6;
const STAGES = 6;

export interface Outlines {
  readonly mesh: recast.PolyMesh;
  readonly detail: recast.PolyMeshDetail;
  /** By area, from 1. */
  readonly costs: readonly number[];
  /** The highest step between two cells, in metres. */
  readonly climb: number;
}

export function outlineGround(
  solids: readonly Solid[],
  settings: NavMeshSettings,
  onProgress?: (done: number, total: number) => void,
): Outlines {
  const { radius, height, stepHeight, maxSlope, cellSize, cellHeight, minArea } = settings;
  const costs = [...new Set(solids.map(({ cost }) => cost))].filter(Number.isFinite).sort((a, b) => a - b);
  if (costs.length >= OBSTACLE)
    fail('bake-too-large', `The scene has ${costs.length} different costs.`, `Use ${OBSTACLE - 1} at most.`);
  const headroom = Math.ceil(height / cellHeight - 1e-9);
  // From one cell to the next, a slope is a step too.
  const climb = Math.max(
    Math.floor(stepHeight / cellHeight + 1e-9),
    Math.ceil((cellSize * tan(maxSlope)) / cellHeight),
  );
  const context = recast.BuildContext.create();
  let done = 0;
  const advance = (): void => onProgress?.(++done, STAGES);

  const field = emptyField(solids, settings);
  // Where spans merge, a later one's area can win even from below, so the low go first.
  const rising = solids
    .map((solid) => ({ ...solid, ...boundsOf(solid.triangles) }))
    .sort((a, b) => a.max.y - b.max.y);
  for (const { triangles, cost, min, max } of rising) {
    const positions = triangles.flat().flatMap(({ x, y, z }) => [x, y, z]);
    const areas = triangles.map((triangle) =>
      cost === Infinity
        ? OBSTACLE
        : isGentle(triangle, maxSlope)
          ? costs.indexOf(cost) + 1
          : recast.NULL_AREA,
    );
    const indices = Array.from({ length: 3 * triangles.length }, (_, i) => i);
    recast.rasterizeTriangles(context, field, positions, indices, areas, climb);
    if (max.y - min.y >= height) fillInside(field, triangles, min, max);
  }
  advance();
  recast.filterLowHangingWalkableObstacles(field, climb);
  recast.filterWalkableLowHeightSpans(field, headroom);
  const open = recast.buildCompactHeightfield(context, headroom, climb, field);
  for (let i = 0; i < open.spanCount; i++) if (open.areas[i] === OBSTACLE) open.areas[i] = recast.NULL_AREA;
  advance();
  recast.erodeWalkableArea(Math.ceil(radius / cellSize - 1e-9), open);
  recast.buildDistanceField(open);
  advance();
  recast.buildRegions(context, open, 0, Math.ceil(minArea / (cellSize * cellSize)), MERGED_AREA);
  advance();
  const contours = recast.buildContours(
    context,
    open,
    OUTLINE_ERROR,
    0,
    recast.ContourBuildFlags.CONTOUR_TESS_WALL_EDGES,
  );
  const mesh = recast.buildPolyMesh(context, contours, MOST_CORNERS);
  advance();
  const detail = recast.buildPolyMeshDetail(context, mesh, open, SAMPLE_GAP * cellSize, cellHeight);
  advance();

  const error = context.logs.find(({ type }) => type === recast.BuildContextLogType.ERROR);
  if (error)
    fail('bake-failed', `The ground couldn't be outlined (${error.message}).`, 'Try another cellSize.');
  return { mesh, detail, costs, climb: climb * cellHeight };
}

export function isGentle([a, b, c]: Triangle, maxSlope: number): boolean {
  const normal = Vec3.cross(Vec3.subtract(b, a), Vec3.subtract(c, a));
  // The allowance lets a ramp of exactly the slope count, with its angle given to three places.
  return normal.y > 0 && normal.y >= cos(maxSlope + 1e-3) * Vec3.length(normal);
}

/** Its cells lie on the world's own grid, so that an edit in one place moves no polygon in another. */
function emptyField(solids: readonly Solid[], { cellSize, cellHeight }: NavMeshSettings): recast.Heightfield {
  const { min, max } = boundsOf(solids.flatMap(({ triangles }) => triangles));
  const span = (axis: keyof Vec3, cell: number): [first: number, count: number] => {
    const first = Math.floor(min[axis] / cell) - 1;
    return [first * cell, Math.ceil(max[axis] / cell) + 1 - first];
  };
  const [[x, columns], [y, layers], [z, rows]] = [
    span('x', cellSize),
    span('y', cellHeight),
    span('z', cellSize),
  ];
  const remedy = (field: string): string =>
    `Raise ${field}, or give what is far off a NavSurface with "use": "ignore".`;
  if (columns * rows > MOST_COLUMNS)
    fail(
      'bake-too-large',
      `The scene covers ${columns} by ${rows} cells, and a bake takes ${MOST_COLUMNS}.`,
      remedy('cellSize'),
    );
  if (layers > MOST_LAYERS)
    fail(
      'bake-too-large',
      `The scene is ${layers} cells high, and a bake takes ${MOST_LAYERS}.`,
      remedy('cellHeight'),
    );
  const [right, top, front] = [x + columns * cellSize, y + layers * cellHeight, z + rows * cellSize];
  return recast.createHeightfield(columns, rows, [x, y, z, right, top, front], cellSize, cellHeight);
}

/** Triangles are only a skin, which would leave a room inside each large crate. */
function fillInside(field: recast.Heightfield, triangles: readonly Triangle[], min: Vec3, max: Vec3): void {
  const { cellSize, cellHeight, bounds } = field;
  const [left, bottom, back] = bounds;
  const crossingsAt = plumbLine(triangles);
  for (let row = Math.floor((min.z - back) / cellSize); row < (max.z - back) / cellSize; row++) {
    for (let column = Math.floor((min.x - left) / cellSize); column < (max.x - left) / cellSize; column++) {
      const crossings = crossingsAt({
        x: left + (column + 0.5) * cellSize,
        y: 0,
        z: back + (row + 0.5) * cellSize,
      });
      crossings.forEach((above, i) => {
        const below = crossings[i - 1];
        if (!above.facesUp || !below || below.facesUp) return;
        const [from, to] = [below, above].map(({ y }) => Math.floor((y - bottom) / cellHeight));
        if (to! > from!) recast.addHeightfieldSpan(field, column, row, from!, to!, recast.NULL_AREA, 1);
      });
    }
  }
}
