import {
  BufferGeometry,
  Color,
  DynamicDrawUsage,
  Float32BufferAttribute,
  InstancedMesh,
  Matrix4,
  MeshStandardMaterial,
  Scene,
} from 'three';
import {
  COUNT,
  paint,
  paintOf,
  PAINTS,
  scattered,
  shape,
  shapeOf,
  SHAPES,
} from '../../games/meshes/rules/workload.ts';
import { Swarm } from '../swarm.js';

const PAIRS = SHAPES * PAINTS;

/** An `InstancedMesh` for each pair of shape and paint, with no culling. */
export function instanced() {
  const geometries = Array.from({ length: SHAPES }, (_, nth) => {
    const { positions, normals, indices } = shape(nth);
    return new BufferGeometry()
      .setIndex(indices)
      .setAttribute('position', new Float32BufferAttribute(positions, 3))
      .setAttribute('normal', new Float32BufferAttribute(normals, 3));
  });
  const materials = Array.from({ length: PAINTS }, (_, nth) => {
    const { color, metallic, roughness } = paint(nth);
    return new MeshStandardMaterial({ color: new Color(...color), metalness: metallic, roughness });
  });
  const groups = Array.from({ length: PAIRS }, (_, pair) => {
    const group = new InstancedMesh(geometries[shapeOf(pair)], materials[paintOf(pair)], COUNT / PAIRS);
    group.instanceMatrix.setUsage(DynamicDrawUsage);
    return Object.assign(group, {
      castShadow: true,
      receiveShadow: true,
      frustumCulled: false,
      matrixAutoUpdate: false,
    });
  });
  const swarm = new Swarm(scattered(COUNT));
  const matrix = new Matrix4();
  return {
    scene: new Scene().add(...groups),
    swarm,
    update() {
      const { x, y, z, angle } = swarm;
      for (let i = 0; i < COUNT; i++)
        groups[i % PAIRS].setMatrixAt(
          (i / PAIRS) | 0,
          matrix.makeRotationY(angle[i]).setPosition(x[i], y[i], z[i]),
        );
      for (const group of groups) group.instanceMatrix.needsUpdate = true;
    },
    matrices: () =>
      Array.from({ length: COUNT }, (_, i) => {
        groups[i % PAIRS].getMatrixAt((i / PAIRS) | 0, matrix);
        return matrix.toArray();
      }),
  };
}
