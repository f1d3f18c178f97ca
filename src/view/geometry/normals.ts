/** For each vertex, the sum of its triangles' normals, each as long as twice its area. */
export function smoothNormals(positions: ArrayLike<number>, indices: Uint32Array): Float32Array {
  const normals = new Float32Array(positions.length);
  for (let i = 0; i < indices.length; i += 3) {
    const a = indices[i]! * 3;
    const b = indices[i + 1]! * 3;
    const c = indices[i + 2]! * 3;
    for (let axis = 0; axis < 3; axis++) {
      const next = (axis + 1) % 3;
      const last = (axis + 2) % 3;
      const cross =
        (positions[b + next]! - positions[a + next]!) * (positions[c + last]! - positions[a + last]!) -
        (positions[b + last]! - positions[a + last]!) * (positions[c + next]! - positions[a + next]!);
      normals[a + axis]! += cross;
      normals[b + axis]! += cross;
      normals[c + axis]! += cross;
    }
  }
  return normals;
}

/** Scales each in place. One with no direction points up. */
export function unitLength(normals: Float32Array): Float32Array {
  for (let at = 0; at < normals.length; at += 3) {
    const x = normals[at]!;
    const y = normals[at + 1]!;
    const z = normals[at + 2]!;
    const length = Math.sqrt(x * x + y * y + z * z);
    const isUsable = length > 0 && length < Infinity;
    normals[at] = isUsable ? x / length : 0;
    normals[at + 1] = isUsable ? y / length : 1;
    normals[at + 2] = isUsable ? z / length : 0;
  }
  return normals;
}
