// How a limb may turn: as its name suggests, and at least as far as its clips turn it.

import type { ModelLimb } from '../../../../../core/formats/index.ts';
import { asin, atan2, clamp, Quat, Vec3 } from '../../../../../core/math/index.ts';
import { mainAxisOf } from './flesh.ts';

type Joint = NonNullable<ModelLimb['joint']>;

/** What is known of a limb and the one that it hangs on. Directions are in the limb's own axes, at rest. */
export interface Hanging {
  readonly name: string;
  /** Its rotation within the other's, at rest and then in the clips. */
  readonly turns: readonly Readonly<Quat>[];
  /** From its joint to its far end, and from the other's joint to its own. */
  readonly along: Readonly<Vec3>;
  readonly before: Readonly<Vec3>;
  /** The model's +Z, which glTF has characters face. */
  readonly forward: Readonly<Vec3>;
}

const ARM = /arm|elbow/i;
const LEG = /leg|thigh|shin|calf|knee/i;
const LOWER = /fore_?arm|lower[ _.]?(arm|leg)|elbow|shin|calf|knee/i;
/** Swing and twist, in radians. */
const RANGES: readonly (readonly [RegExp, swing: number, twist: number])[] = [
  [/hand|wrist|foot|ankle|toe/i, 0.5, 0.25],
  [ARM, 1.3, 0.7],
  [LEG, 1, 0.4],
  [/head|neck/i, 0.6, 0.7],
  [/spine|chest|torso|waist|body/i, 0.35, 0.3],
  [/(?:)/, 0.7, 0.4],
];
/** Of an elbow or a knee, from straight. */
const FULL_BEND = 2.3;
/** A bend of less than this doesn't show which way a hinge goes. */
const TELLING_BEND = 0.25;
/** Beyond this, limits about separate axes stop making a cone. */
const WIDEST = 1.7;
/** The share of the clips' poses that the limits take in. The rest are flourishes. */
const COVERED = 0.97;

/** Whether a bone is a forearm or a shin: by its name, or as the second of an arm or a leg. */
export function isHinge(name: string, parent: string, hangsOnHinge: boolean): boolean {
  const isSecond = [ARM, LEG].some(
    (limb) => limb.test(name) && limb.test(parent) && !/armature/i.test(parent),
  );
  return !hangsOnHinge && (LOWER.test(name) || isSecond);
}

export function hingeOf({ name, turns, along, before, forward }: Hanging): Joint {
  const rest = turns[0]!;
  const bends = turns.map((turn) => Quat.toScaledAxis(Quat.multiply(Quat.invert(rest), turn)));
  const bentAtRest = Vec3.cross(before, along);
  const played = mainAxisOf(bends);
  const byName = Vec3.cross(along, ARM.test(name) ? forward : Vec3.negate(forward));
  const shows = bends.some((bend) => Vec3.length(bend) > TELLING_BEND);
  const guess = Vec3.length(bentAtRest) > TELLING_BEND ? bentAtRest : byName;
  let axis = Vec3.normalize(shows ? played : Vec3.length(guess) > 0.01 ? guess : Vec3.perpendicular(along));
  const restBend = (): number => atan2(Vec3.dot(bentAtRest, axis), Vec3.dot(before, along));
  const angles = (): number[] => bends.map((bend) => Vec3.dot(bend, axis));
  // It closes to the side of straight on which it spends its time.
  if (shows && angles().reduce((sum, angle) => sum + angle + restBend(), 0) < 0) axis = Vec3.negate(axis);
  const min = Math.min(-restBend(), 0, -covering(angles().map((angle) => -angle)));
  const max = Math.max(FULL_BEND - restBend(), 0, covering(angles()));
  return { type: 'hinge', axis, rest, min, max, swing: 0 };
}

/** It rests in the middle of the clips' poses, since a model is bound with its arms held out. */
export function ballOf({ name, turns, along }: Hanging): Joint {
  const rest = turns.reduce((mean, turn, nth) => Quat.nlerp(mean, turn, 1 / (nth + 1)));
  const offsets = turns.map((turn) => Quat.multiply(Quat.invert(rest), turn));
  const [, leastSwing, leastTwist] = RANGES.find(([pattern]) => pattern.test(name))!;
  const widened = (least: number, measure: (offset: Quat) => number): number =>
    clamp(Math.max(measure(offsets[0]!), covering(offsets.map(measure))), least, WIDEST);
  const twist = widened(leastTwist, (offset) => 2 * asin(Math.min(1, Math.abs(Vec3.dot(offset, along)))));
  const swing = widened(leastSwing, (offset) => Vec3.angleBetween(along, Vec3.rotate(along, offset)));
  return { type: 'ball', axis: along, rest, min: -twist, max: twist, swing };
}

function covering(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * COVERED)]!;
}
