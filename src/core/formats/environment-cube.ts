/** The faces of a cube's last level, which serves the roughest surfaces. */
export const LEAST_SIDE = 8;
/** Faces this large or larger serve mirrors, and aren't blurred. */
export const MIRROR_SIDE = 256;

/** The roughness that a level serves. Each level's blur is about as wide as its texels. */
export function roughnessOfSide(side: number): number {
  const levelsAboveLast = Math.clz32(LEAST_SIDE) - Math.clz32(Math.min(side, MIRROR_SIDE));
  return 1 - Math.sqrt(levelsAboveLast / 5);
}

type Visit = (x: number, y: number, z: number, texel: number, solidAngle: number) => void;

/** Gives the direction of a point of a face. `across` and `down` run from −1 to 1. */
export function visitFacePoint(
  face: number,
  across: number,
  down: number,
  texel: number,
  area: number,
  visit: Visit,
): void {
  const scale = 1 / Math.sqrt(1 + across * across + down * down);
  const sign = face & 1 ? -scale : scale;
  const solidAngle = area * scale * scale * scale;
  if (face < 2) visit(sign, -down * scale, -across * sign, texel, solidAngle);
  else if (face < 4) visit(across * scale, sign, down * sign, texel, solidAngle);
  else visit(across * sign, -down * scale, sign, texel, solidAngle);
}

/** In the order in which they are stored: faces +X, −X, +Y, −Y, +Z and −Z, each in rows from the top. */
export function forEachCubeTexel(side: number, visit: Visit): void {
  const step = 2 / side;
  for (let face = 0, texel = 0; face < 6; face++)
    for (let down = step / 2 - 1; down < 1; down += step)
      for (let across = step / 2 - 1; across < 1; across += step)
        visitFacePoint(face, across, down, texel++, step * step, visit);
}

/** The spherical harmonics up to the second band, unscaled. */
export function harmonicsAt(x: number, y: number, z: number): number[] {
  return [1, x, y, z, x * y, y * z, z * x, x * x - z * z, 3 * y * y - 1];
}

/** For each of `harmonicsAt`, its weight in the four channels of a last level. */
export function harmonicsOf(level: ArrayLike<number>): number[] {
  const weights = Array<number>(36).fill(0);
  const squares = Array<number>(9).fill(0);
  forEachCubeTexel(LEAST_SIDE, (x, y, z, texel, solidAngle) =>
    harmonicsAt(x, y, z).forEach((value, harmonic) => {
      squares[harmonic]! += value * value * solidAngle;
      for (let channel = 0; channel < 4; channel++)
        weights[4 * harmonic + channel]! += value * solidAngle * level[4 * texel + channel]!;
    }),
  );
  return weights.map((weight, at) => weight / squares[at >> 2]!);
}
