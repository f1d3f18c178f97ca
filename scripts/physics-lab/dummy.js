// Models, rigs and animates the crash-test dummy of samples/physics-lab, who faces +Z. Run it with node, after a build.
import { writeFileSync } from 'node:fs';
import { cos, lerp, PI, sin, smoothstep, TAU } from 'tickwright';
import { figureOf } from '../showcase/figure.js';
import { glbOf } from '../showcase/glb.js';

const SIDES = Object.entries({ left: 1, right: -1 });
// It is white, so that the game can tint each one.
const [SHELL, TRIM, RUBBER] = ['#ffffff', '#b9bcc6', '#23252e'];

const bones = [
  { name: 'hips', at: [0, 0.74, 0] },
  { name: 'chest', parent: 'hips', at: [0, 0.9, 0] },
  { name: 'head', parent: 'chest', at: [0, 1.26, 0] },
  ...SIDES.flatMap(([side, x]) => [
    { name: `${side}Arm`, parent: 'chest', at: [x * 0.29, 1.17, 0] },
    { name: `${side}Forearm`, parent: `${side}Arm`, at: [x * 0.29, 0.92, 0] },
    { name: `${side}Thigh`, parent: 'hips', at: [x * 0.115, 0.68, 0] },
    { name: `${side}Shin`, parent: `${side}Thigh`, at: [x * 0.115, 0.38, 0] },
  ]),
];
const { mesh, part, clip } = figureOf(bones);

part('sphere', SHELL, [0, 0.74, 0], [0.42, 0.27, 0.29], 'hips');
part('cylinder', RUBBER, [0, 0.88, 0], [0.25, 0.14, 0.21], 'chest', 'hips', 0.88);
part('sphere', SHELL, [0, 1.08, 0], [0.5, 0.4, 0.34], 'chest');
part('box', RUBBER, [0, 1.09, -0.15], [0.22, 0.2, 0.08], 'chest');
part('sphere', RUBBER, [0, 1.1, 0.15], [0.12, 0.12, 0.06], 'chest');
part('cylinder', RUBBER, [0, 1.29, 0], [0.13, 0.1, 0.13], 'head');
part('sphere', SHELL, [0, 1.49, 0.01], [0.4, 0.39, 0.39], 'head');
part('sphere', RUBBER, [0, 1.5, 0.11], [0.31, 0.18, 0.23], 'head');
for (const [side, x] of SIDES) {
  part('sphere', SHELL, [x * 0.06, 1.505, 0.208], [0.045, 0.07, 0.025], 'head');
  part('sphere', RUBBER, [x * 0.19, 1.49, 0], [0.06, 0.14, 0.14], 'head');
  part('sphere', RUBBER, [x * 0.28, 1.17, 0], [0.17, 0.17, 0.17], `${side}Arm`);
  part('sphere', SHELL, [x * 0.29, 1.04, 0], [0.15, 0.26, 0.15], `${side}Arm`);
  part('sphere', RUBBER, [x * 0.29, 0.92, 0], [0.11, 0.11, 0.11], `${side}Forearm`);
  part('sphere', SHELL, [x * 0.29, 0.8, 0], [0.14, 0.24, 0.14], `${side}Forearm`);
  part('sphere', TRIM, [x * 0.29, 0.66, 0], [0.13, 0.15, 0.14], `${side}Forearm`);
  part('sphere', SHELL, [x * 0.115, 0.54, 0], [0.2, 0.34, 0.2], `${side}Thigh`);
  part('sphere', RUBBER, [x * 0.115, 0.38, 0], [0.14, 0.14, 0.14], `${side}Shin`);
  part('sphere', SHELL, [x * 0.115, 0.22, 0], [0.17, 0.31, 0.17], `${side}Shin`);
  part('sphere', RUBBER, [x * 0.115, 0.06, 0.04], [0.17, 0.13, 0.28], `${side}Shin`);
}

/** Both sides alike, from pitches: of the hips, the chest, the arms, the forearms, the thighs and the shins. */
function stance(rise, [hips, chest, arm, forearm, thigh, shin], spread = 0.12) {
  const limbs = SIDES.flatMap(([side, x]) => [
    [`${side}Arm`, [arm, 0, x * spread]],
    [`${side}Forearm`, [forearm, 0, 0]],
    [`${side}Thigh`, [thigh, 0, x * 0.04]],
    [`${side}Shin`, [shin, 0, 0]],
  ]);
  return {
    rise,
    hips: [hips, 0, 0],
    chest: [chest, 0, 0],
    head: [-chest, 0, 0],
    ...Object.fromEntries(limbs),
  };
}

const STANDING = stance(0, [0, 0, 0, -0.2, 0, 0]);
const CROUCHING = stance(-0.32, [0.55, 0.3, -0.9, -0.5, -1.7, 1.9]);

function idle(angle) {
  const pose = stance(0.006 * sin(2 * angle), [
    0,
    0.03 * sin(2 * angle),
    0,
    -0.25 - 0.06 * sin(2 * angle),
    -0.04,
    0.08,
  ]);
  return { ...pose, head: [0, 0.35 * sin(angle), 0] };
}

function run(angle) {
  const swing = 0.9 * sin(angle);
  const pose = stance(0.045 * cos(2 * angle) - 0.04, [0.12, 0.14, 0, -1.3, 0, 0]);
  pose.chest[1] = 0.2 * swing;
  for (const [side, x] of SIDES) {
    pose[`${side}Arm`][0] = x * swing;
    pose[`${side}Thigh`][0] = -x * swing - 0.35;
    pose[`${side}Shin`][0] = 0.85 + 0.75 * x * cos(angle);
  }
  return pose;
}

function leap(angle) {
  const pose = stance(0, [0.05, 0, -0.3, -0.5, -0.9, 1.2], 1.3 + 0.2 * sin(angle));
  return { ...pose, rightThigh: [0.25, 0, -0.1], rightShin: [0.6 + 0.15 * sin(angle), 0, 0] };
}

function cheer(angle) {
  const dip = 0.5 + 0.5 * cos(angle);
  return stance(-0.08 * dip, [0, -0.1, -0.3, -0.2 - 0.7 * dip, -0.5 * dip, dip], 2.5 - 0.5 * dip);
}

/** Eases from each pose to the next. */
function through(...poses) {
  return (angle) => {
    const along = (angle / TAU) * (poses.length - 1);
    const key = Math.min(Math.floor(along), poses.length - 2);
    const mix = (from, to) =>
      Array.isArray(from)
        ? from.map((value, i) => mix(value, to[i]))
        : lerp(from, to, smoothstep(0, 1, along - key));
    return Object.fromEntries(
      Object.entries(poses[key]).map(([name, from]) => [name, mix(from, poses[key + 1][name])]),
    );
  };
}

const prone = stance(-0.58, [PI / 2, 0, -0.5, -1.8, 0, 0.2], 0.6);
const kneeling = stance(-0.33, [1.4, 0, -1.4, -0.2, -1.5, 1.7]);
const supine = stance(-0.58, [-PI / 2, 0, 0, -0.2, -0.2, 0.4], 0.4);
const sitting = stance(-0.58, [-0.3, 0.4, 0.6, -0.3, -1.8, 1.4], 0.3);

const clips = [
  clip('Idle', 4, 16, idle),
  clip('Run', 0.52, 12, run),
  clip('Leap', 0.6, 6, leap),
  clip('Cheer', 0.6, 8, cheer),
  clip('RiseFromFront', 0.8, 12, through(prone, kneeling, CROUCHING, STANDING)),
  clip('RiseFromBack', 0.8, 12, through(supine, sitting, CROUCHING, STANDING)),
];
writeFileSync(
  new URL('../../samples/physics-lab/content/dummy.glb', import.meta.url),
  glbOf({ bones, mesh, clips, roughnessFactor: 0.4 }),
);
