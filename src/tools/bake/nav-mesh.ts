import type { BakedNavMesh, NavMeshSettings, NavPolygonData } from '../../core/formats/index.ts';
import { Vec3 } from '../../core/math/index.ts';
import { turnOf } from '../../sim/navigation/index.ts';
import { plumbLine } from './plumb-line.ts';
import type { Solid } from './solids.ts';
import { isGentle, outlineGround } from './voxels.ts';

/** The polygons of the ground among some solids, to the millimetre. */
export function bakeNavMesh(
  solids: readonly Solid[],
  settings: NavMeshSettings,
  onProgress?: (done: number, total: number) => void,
): Omit<BakedNavMesh, 'source'> {
  const { mesh, detail, costs, climb } = outlineGround(solids, settings, onProgress);
  const { cellHeight, maxSlope } = settings;
  const crossingsAt = plumbLine(
    solids.flatMap(({ triangles }) => triangles.filter((one) => isGentle(one, maxSlope))),
  );
  const points: Vec3[] = [];
  const numbers = new Map<string, number>();

  /** Voxels lie above the ground that they stand for, so each vertex is let down onto it. */
  function vertexAt(sample: number, corner?: number): number {
    const [x, y, z] = detail.vertices.slice(3 * sample, 3 * sample + 3) as [number, number, number];
    const ground =
      crossingsAt({ x, y, z }).findLast((crossing) => crossing.y <= y + cellHeight)?.y ?? -Infinity;
    const rounded = [x, ground >= y - climb - 3 * cellHeight ? ground : y - 2 * cellHeight, z].map(
      toMillimetres,
    );
    // Corners are told apart by their numbers, since those say which polygons are neighbours.
    const key = corner === undefined ? rounded.join() : String(corner);
    if (!numbers.has(key)) numbers.set(key, points.push(Vec3.create(...rounded)) - 1);
    return numbers.get(key)!;
  }

  const turnAt = (a: number, b: number, c: number): number => turnOf(points[a]!, points[b]!, points[c]!);
  const polygons = Array.from({ length: mesh.nPolys }, (_, polygon): NavPolygonData => {
    const [firstSample, samples, firstTriangle, triangles] = detail.meshes.slice(
      4 * polygon,
      4 * polygon + 4,
    );
    const slots = mesh.polys.slice(
      polygon * mesh.maxVerticesPerPoly,
      (polygon + 1) * mesh.maxVerticesPerPoly,
    );
    const corners = slots.filter((corner) => corner >= 0);
    // A polygon's samples start with its corners.
    const vertices = Array.from({ length: samples! }, (__, i) => vertexAt(firstSample! + i, corners[i]));
    const floor = Array.from({ length: triangles! }, (__, i) => {
      const [a, b, c] = [0, 1, 2].map((at) => vertices[detail.triangles[4 * (firstTriangle! + i) + at]!]!);
      return turnAt(a!, b!, c!) > 0 ? [a!, b!, c!] : [a!, c!, b!];
    });
    return {
      corners: vertices.slice(0, corners.length).reverse(),
      cost: costs[mesh.areas[polygon]! - 1]!,
      floor: floor.flat(),
    };
  });
  // One that has no area would hold every point on its line.
  const hasArea = ({ corners, floor }: NavPolygonData): boolean =>
    floor.length > 0 && corners.some((corner, i) => turnAt(corners[0]!, corners.at(i - 1)!, corner) > 1e-7);
  return { vertices: points.map(({ x, y, z }) => [x, y, z]), polygons: polygons.filter(hasArea) };
}

function toMillimetres(length: number): number {
  return Math.round(length * 1000) / 1000;
}
