import { BufferAttribute, BufferGeometry, DoubleSide, Ray } from 'three';
import { MeshBVH, SAH } from 'three-mesh-bvh';
import { measure } from './workloads.js';

/** Its quickest form: SAH, the best size of leaf, no Raycaster or Mesh, and no attributes to interpolate. */
measure(process.argv[2], ({ positions, indices }) => {
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
  const tree = new MeshBVH(geometry.setIndex(new BufferAttribute(indices, 1)), {
    strategy: SAH,
    targetLeafSize: +process.argv[3],
  });
  const ray = new Ray();
  return (rays) => {
    let hits = 0;
    let sum = 0;
    for (let at = 0; at < rays.length; at += 6) {
      ray.origin.fromArray(rays, at);
      ray.direction.fromArray(rays, at + 3);
      const hit = tree.raycastFirst(ray, DoubleSide);
      if (!hit) continue;
      hits++;
      sum += hit.distance + Math.abs(hit.point.y) + Math.abs(hit.face.normal.y);
    }
    return { hits, sum };
  };
});
