// Models, rigs and animates the keeper of samples/showcase, who faces +Z. Run it with node, after a build.
import { writeFileSync } from 'node:fs';
import { cos, PI, sin, smoothstep } from 'tickwright';
import { figureOf } from './figure.js';
import { glbOf } from './glb.js';

const SIDES = Object.entries({ left: 1, right: -1 });
const [COAT, SCARF, FELT, SKIN, HAIR, LEATHER] = [
  '#c8372d',
  '#f2b63c',
  '#27406b',
  '#eeb48c',
  '#f4efe6',
  '#3d2a22',
];

const bones = [
  { name: 'hips', at: [0, 0.7, 0] },
  { name: 'chest', parent: 'hips', at: [0, 0.9, 0] },
  { name: 'head', parent: 'chest', at: [0, 1.24, 0] },
  { name: 'scarf', parent: 'chest', at: [0, 1.2, -0.19] },
  ...SIDES.flatMap(([side, x]) => [
    { name: `${side}Arm`, parent: 'chest', at: [x * 0.25, 1.13, 0] },
    { name: `${side}Forearm`, parent: `${side}Arm`, at: [x * 0.25, 0.9, 0] },
    { name: `${side}Hand`, parent: `${side}Forearm`, at: [x * 0.25, 0.66, 0] },
    { name: `${side}Leg`, parent: 'hips', at: [x * 0.1, 0.66, 0] },
    { name: `${side}Shin`, parent: `${side}Leg`, at: [x * 0.1, 0.36, 0] },
  ]),
];

const { mesh, part, clip } = figureOf(bones);

part('cone', COAT, [0, 0.92, 0], [0.68, 1.04, 0.6], 'chest', 'hips', 0.85);
part('torus', SCARF, [0, 0.41, 0], [0.7, 0.22, 0.62], 'hips');
part('sphere', COAT, [0, 0.98, 0], [0.46, 0.54, 0.38], 'chest', 'hips', 0.85);
part('torus', LEATHER, [0, 0.79, 0], [0.46, 0.28, 0.41], 'hips');
part('torus', SCARF, [0, 1.21, 0], [0.42, 0.5, 0.42], 'chest');
part('box', SCARF, [0.06, 0.98, -0.21], [0.13, 0.46, 0.03], 'scarf');
part('sphere', SKIN, [0, 1.42, 0.01], [0.37, 0.37, 0.36], 'head');
part('sphere', '#e8907a', [0, 1.41, 0.2], [0.09, 0.09, 0.09], 'head');
part('sphere', HAIR, [0, 1.25, 0.14], [0.27, 0.3, 0.2], 'head');
part('sphere', HAIR, [0, 1.44, -0.05], [0.4, 0.3, 0.34], 'head');
part('cone', FELT, [0, 1.61, -0.02], [0.76, 0.14, 0.76], 'head');
part('cone', FELT, [0, 1.82, -0.02], [0.4, 0.52, 0.4], 'head');
part('torus', SCARF, [0, 1.63, -0.02], [0.39, 0.25, 0.39], 'head');
for (const [side, x] of SIDES) {
  part('sphere', LEATHER, [x * 0.075, 1.465, 0.17], [0.04, 0.05, 0.03], 'head');
  part('capsule', COAT, [x * 0.25, 0.94, 0], [0.28, 0.52, 0.28], `${side}Arm`, `${side}Forearm`, 0.9);
  part('sphere', SKIN, [x * 0.25, 0.66, 0], [0.13, 0.14, 0.13], `${side}Hand`);
  part('capsule', FELT, [x * 0.1, 0.38, 0], [0.28, 0.66, 0.28], `${side}Leg`, `${side}Shin`, 0.36);
  part('sphere', LEATHER, [x * 0.1, 0.07, 0.05], [0.17, 0.16, 0.3], `${side}Shin`);
}

/** Each bone's pitch, yaw and roll, and the hips' `rise`, at an angle through the cycle. */
function gait(angle, stride, lean) {
  const swing = sin(angle) * stride;
  const knee = (phase) => [stride * (0.8 - 0.8 * cos(phase)), 0, 0];
  const elbow = -1.1 + 0.12 * swing;
  return {
    rise: 0.008 * sin(angle) + 0.05 * stride * (cos(2 * angle) - 0.6),
    chest: [lean + 0.02 * sin(angle), 0.2 * swing, 0],
    head: [-0.1 - lean, stride > 0 ? -0.2 * swing : 0.3 * sin(angle), 0],
    scarf: [0.2 + 1.1 * stride + 0.15 * sin(2 * angle), 0, 0.15 * cos(angle)],
    leftLeg: [-swing - 0.3 * stride, 0, 0],
    leftShin: knee(angle + PI),
    rightLeg: [swing - 0.3 * stride, 0, 0],
    rightShin: knee(angle),
    leftArm: [swing, 0, 0.25],
    leftForearm: [-0.25 - stride, 0, 0],
    rightArm: [-0.8, -0.5, 0],
    rightForearm: [elbow, 0, 0],
    // The hand undoes the arm's pitch, so that what it carries hangs straight.
    rightHand: [0.8 - elbow - lean + 0.25 * stride * sin(2 * angle), 0, 0],
  };
}

function wave(angle) {
  const raised = smoothstep(0, 0.5, sin(angle / 2));
  return {
    ...gait(angle, 0, 0),
    head: [-0.1, 0, -0.15 * raised],
    leftArm: [0, 0, 0.25 + 1.8 * raised],
    leftForearm: [-0.25, 0, raised * (0.5 + 0.5 * sin(3 * angle))],
  };
}

const clips = [
  clip('Idle', 4, 16, (angle) => gait(angle, 0, 0)),
  clip('Walk', 0.75, 16, (angle) => gait(angle, 0.5, 0.06)),
  clip('Run', 0.5, 16, (angle) => gait(angle, 0.85, 0.25)),
  clip('Wave', 1.6, 24, wave),
];
writeFileSync(
  new URL('../../samples/showcase/content/keeper.glb', import.meta.url),
  glbOf({ bones, mesh, clips }),
);
