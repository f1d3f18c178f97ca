import type { Elements } from './accessors.ts';

export interface Influences {
  readonly joints: Elements;
  readonly weights: Elements;
}

const WHOLE = 65535;

/** Each vertex's four strongest joints from all the sets, with weights that add up to exactly 1 in 16 bits. */
export function strongestFour(sets: readonly Influences[]): Influences {
  const { count } = sets[0]!.joints;
  const [joints, weights] = [new Float32Array(count * 4), new Float32Array(count * 4)];
  const byJoint = new Map<number, number>();
  for (let at = 0; at < count * 4; at += 4) {
    byJoint.clear();
    for (const set of sets) {
      for (let part = at; part < at + 4; part++) {
        const [joint, weight] = [set.joints.values[part]!, set.weights.values[part]!];
        if (weight > 0) byJoint.set(joint, (byJoint.get(joint) ?? 0) + weight);
      }
    }
    // With no weight at all, a vertex would collapse to the origin.
    if (byJoint.size === 0) byJoint.set(sets[0]!.joints.values[at]!, 1);
    const kept = [...byJoint].toSorted((one, other) => other[1] - one[1]).slice(0, 4);
    const total = kept.reduce((sum, [, weight]) => sum + weight, 0);
    let left = WHOLE;
    for (let rank = kept.length - 1; rank >= 0; rank--) {
      const [joint, weight] = kept[rank]!;
      const share = rank === 0 ? left : Math.round((weight / total) * WHOLE);
      left -= share;
      joints[at + rank] = share > 0 ? joint : 0;
      weights[at + rank] = share / WHOLE;
    }
  }
  return { joints: { values: joints, width: 4, count }, weights: { values: weights, width: 4, count } };
}
