import type { CookedModel, ModelLimb } from '../../../../../core/formats/index.ts';
import { Quat, Vec3 } from '../../../../../core/math/index.ts';
import { posed, unturned, type Placing } from '../../../../../sim/physics/index.ts';
import type { ImportJob } from '../../../importer.ts';
import type { PhysicsSettings } from '../../physics-settings.ts';
import { finderOf, short } from '../clip-data.ts';
import type { SceneNode } from '../nodes.ts';
import type { Scene } from '../scene.ts';
import { limbsOf, lineOf } from './bones.ts';
import { fitCapsule, fleshOf, overlap, volumeOf, type Capsule } from './flesh.ts';
import { ballOf, hingeOf, isHinge, type Hanging } from './joints.ts';
import { stancesOf, type Stance } from './stances.ts';

type Job = ImportJob<PhysicsSettings>;
type Tuning = Partial<NonNullable<PhysicsSettings['ragdoll']>['limbs'][number]>;

const MAX_LIMBS = 64;
/** The solver can't hold a joint together between masses that are far apart. Of the heaviest's. */
const LIGHTEST = 0.12;
/** Two limbs pass through each other if they overlap at rest, or in this share of the clips' poses. */
const OFTEN = 0.1;
/** Of a bone that moves no surface, as a share of the thickest limb's. */
const BARE_RADIUS = 0.5;

/** The limbs that a sidecar's `ragdoll` asks for. */
export function cookRagdoll(
  job: Job,
  scene: Scene,
  model: Pick<CookedModel, 'meshes' | 'skins' | 'clips'>,
): ModelLimb[] {
  const { bones: names, limbs: given } = job.settings.ragdoll!;
  const nodeNamed = finderOf(job, 'node', [...scene.nodes], ({ field }) => field.name);
  const chosen = names.map((name, nth) => nodeNamed(name, ['ragdoll', 'bones', nth]));
  const flesh = limbsOf(fleshOf(scene, model), chosen.length > 0 ? new Set(chosen) : undefined);
  if (
    flesh.size < 2 ||
    flesh.size > MAX_LIMBS ||
    [...flesh.values()].every((samples) => samples.length === 0)
  ) {
    const remedy = `It needs from 2 to ${MAX_LIMBS} bones that move meshes, all under one node. Name them in "bones".`;
    job.rejectSetting(['ragdoll'], `the model has ${flesh.size} limbs.`, remedy);
  }
  const bones = [...flesh.keys()];
  const limbNamed = finderOf(job, 'limb', bones, ({ field }) => field.name);
  const tunings = bones.map((): Tuning => ({}));
  given.forEach(
    (tuning, nth) =>
      (tunings[bones.indexOf(limbNamed(tuning.bone, ['ragdoll', 'limbs', nth, 'bone']))] = tuning),
  );

  const parents = bones.map((bone) => bones.indexOf(lineOf(bone.parent).find((node) => flesh.has(node))!));
  const stances = stancesOf(bones, model.clips);
  const capsules = capsulesOf([...flesh.values()], stances[0]!, tunings);
  const shares = sharesOf(capsules, tunings);
  const joints: ModelLimb['joint'][] = [];
  bones.forEach((bone, nth) => {
    const parent = parents[nth]!;
    if (parent < 0) return void joints.push(undefined);
    const tuning = tunings[nth]!;
    const { name } = bone.field;
    const bends = isHinge(name, bones[parent]!.field.name, joints[parent]?.type === 'hinge');
    const make = (tuning.joint ? tuning.joint === 'hinge' : bends) ? hingeOf : ballOf;
    const joint = make({ name, ...hangingOf(nth, parents, stances, capsules[nth]!) });
    const [min, max, swing] = [tuning.min ?? joint.min, tuning.max ?? joint.max, tuning.swing ?? joint.swing];
    if (min > max)
      job.rejectSetting(
        ['ragdoll', 'limbs'],
        `"${name}" goes from ${short(min)} to ${short(max)}.`,
        'Give a min that is at most the max.',
      );
    joints.push({ ...joint, min, max, swing });
  });

  const placed = stances.map((stance) =>
    capsules.map(({ from, to, radius }, nth) => ({
      from: posed(stance[nth]!, from),
      to: posed(stance[nth]!, to),
      radius,
    })),
  );
  const oftenOverlap = (a: number, b: number): boolean => {
    const overlaps = placed.map((all) => overlap(all[a]!, all[b]!));
    return overlaps[0]! || overlaps.filter(Boolean).length > OFTEN * placed.length;
  };
  return bones.map((bone: SceneNode, nth) =>
    shortened({
      node: bone.field.index,
      parent: parents[nth]!,
      share: shares[nth]!,
      capsule: colliderOf(capsules[nth]!),
      ...(joints[nth] && { joint: joints[nth] }),
      overlaps: [...Array(nth).keys()].filter((other) => other !== parents[nth] && oftenOverlap(nth, other)),
    }),
  );
}

/** Each in its bone's axes. */
function capsulesOf(
  flesh: readonly Parameters<typeof fitCapsule>[0][],
  rest: Stance,
  tunings: readonly Tuning[],
): Capsule[] {
  const fitted = flesh.map((samples, nth) => {
    const local = samples.map(({ point, area }) => ({ point: within(rest[nth]!, point), area }));
    return local.length > 0 ? fitCapsule(local, tunings[nth]!.radius) : undefined;
  });
  const bare = BARE_RADIUS * Math.max(...fitted.map((capsule) => capsule?.radius ?? 0));
  return fitted.map(
    (capsule, nth) =>
      capsule ?? { from: Vec3.create(), to: Vec3.create(), radius: tunings[nth]!.radius ?? bare },
  );
}

/** By volume, but for those that are given. */
function sharesOf(capsules: readonly Capsule[], tunings: readonly Tuning[]): number[] {
  const least = LIGHTEST * Math.max(...capsules.map(volumeOf));
  const volumes = capsules.map((capsule, nth) =>
    tunings[nth]!.share ? 0 : Math.max(least, volumeOf(capsule)),
  );
  const left = Math.max(LIGHTEST, 1 - sumOf(tunings.map(({ share }) => share ?? 0)));
  const shares = volumes.map((volume, nth) => tunings[nth]!.share ?? (left * volume) / sumOf(volumes));
  return shares.map((share) => share / sumOf(shares));
}

function hangingOf(
  limb: number,
  parents: readonly number[],
  stances: readonly Stance[],
  capsule: Capsule,
): Omit<Hanging, 'name'> {
  const rest = stances[0]!;
  const [own, parent] = [rest[limb]!, parents[limb]!];
  const next = parents.indexOf(limb);
  const hasOneChild = next >= 0 && next === parents.lastIndexOf(limb);
  const ends = [
    hasOneChild ? within(own, rest[next]!.position) : Vec3.create(),
    Vec3.lerp(capsule.from, capsule.to, 0.5),
    Vec3.create(0, 1, 0),
  ];
  return {
    turns: stances.map((stance) =>
      Quat.multiply(Quat.invert(stance[parent]!.rotation), stance[limb]!.rotation),
    ),
    along: Vec3.normalize(ends.find((end) => Vec3.length(end) > capsule.radius / 100)!),
    before: Vec3.normalize(Vec3.negate(within(own, rest[parent]!.position))),
    forward: unturned(Vec3.create(0, 0, 1), own.rotation),
  };
}

function colliderOf(capsule: Capsule): ModelLimb['capsule'] {
  const { from, to } = capsule;
  const radius = short(capsule.radius);
  // Rounding must not leave it lower than it is wide.
  const length = Math.max(Vec3.distance(from, to), radius / 1000);
  const rotation = Vec3.equals(from, to)
    ? Quat.create()
    : Quat.between(Vec3.create(0, 1, 0), Vec3.direction(from, to));
  return { radius, height: 2 * radius + length, offset: Vec3.lerp(from, to, 0.5), rotation };
}

function within({ position, rotation }: Placing, point: Readonly<Vec3>): Vec3 {
  return unturned(Vec3.subtract(point, position), rotation);
}

function sumOf(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0);
}

function shortened(limb: ModelLimb): ModelLimb {
  return JSON.parse(JSON.stringify(limb), (_, value) => (typeof value === 'number' ? short(value) : value));
}
