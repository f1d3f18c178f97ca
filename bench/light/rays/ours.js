import { interleave, packIndices } from '../../../dist/core/formats/model-vertices.js';
import { RaySceneBuilder } from '../../../dist/core/rays/builder.js';
import { RayCaster } from '../../../dist/core/rays/caster.js';
import { measure } from './workloads.js';

/** Through both levels, as a bake's rays go. */
measure(process.argv[2], ({ positions, indices }) => {
  const count = positions.length / 3;
  const geometry = {
    topology: 'triangle-list',
    ...interleave({ position: { values: positions, width: 3 } }, count),
    ...packIndices(indices, count),
  };
  const caster = new RayCaster(new RaySceneBuilder().build({ instances: [{ geometry }] }));
  const point = { x: 0.5, y: 0.5, z: 0.5 };
  const normal = { x: 0.5, y: 0.5, z: 0.5 };
  return (rays) => {
    let hits = 0;
    let sum = 0;
    for (let at = 0; at < rays.length; at += 6) {
      if (!caster.nearest(rays[at], rays[at + 1], rays[at + 2], rays[at + 3], rays[at + 4], rays[at + 5]))
        continue;
      hits++;
      sum += caster.distance + Math.abs(caster.point(point).y) + Math.abs(caster.faceNormal(normal).y);
    }
    return { hits, sum };
  };
});
