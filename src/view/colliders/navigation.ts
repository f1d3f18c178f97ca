import type { AssetHandle } from '../../core/assets/index.ts';
import type { NavMeshData } from '../../core/formats/index.ts';
import { Vec3 } from '../../core/math/index.ts';
import { NavAgent, readNavMesh } from '../../sim/navigation/index.ts';
import type { Frame3 } from '../screens/index.ts';
import { COLORS } from './sketch.ts';

/** Outlines a navigation mesh's polygons for this frame, with the way that each agent on it has left to go. */
export function drawNavigation(frame: Frame3, mesh: AssetHandle<'navmesh'>): void {
  const { debug3, game } = frame;
  const ground = readNavMesh(frame, mesh);
  const { vertices, polygons } = frame.read<NavMeshData>(mesh);
  for (const { corners, cost } of polygons) {
    const points = corners.map((corner) => Vec3.create(...vertices[corner]!));
    points.forEach((point, nth) =>
      debug3.line(points.at(nth - 1)!, point, cost > 1 ? COLORS.joint : COLORS.kinematic),
    );
  }
  game.each([NavAgent], (agent) => {
    if (agent.mesh !== mesh || agent.status !== 'moving' || agent.route.at < 0) return;
    const { points, complete } = ground.findPath(agent.route.place, agent.route.goal);
    for (let nth = 1; nth < points.length; nth++)
      debug3.line(points[nth - 1]!, points[nth]!, complete ? COLORS.character : COLORS.contact);
  });
}
