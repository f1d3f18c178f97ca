// Nothing collides with any of this, so it lives in the view's world and stays out of snapshots.
import {
  DirectionalLight,
  Fog,
  Material,
  Mesh,
  Quat,
  Random,
  Sky,
  Transform3,
  type ColorInit,
  type Entity,
} from 'tickwright';
import type { Frame3 } from 'tickwright/view';
import { content } from '#content';
import { COLORS, Deck, type Triple } from '../rules/pieces.ts';
import { FINISH, Gate, Race, SEA_LEVEL } from '../rules/race.ts';

type Shape = 'box' | 'sphere' | 'cylinder' | 'cone';

export function spawnScenery(frame: Frame3) {
  frame.spawn(
    Sky({ zenith: '#3f8fe8', horizon: '#d8ecff', ground: '#8fc4e0' }),
    Fog({ start: 45, end: 260 }),
  );
  frame.spawn(
    Transform3({ rotation: Quat.fromEuler(-0.85, 0.75, 0) }),
    DirectionalLight({ color: '#fff3dc' }),
  );
  frame.spawn(
    Transform3({ y: SEA_LEVEL, scale: { x: 2000, y: 1, z: 2000 } }),
    Mesh({ shape: 'plane', castShadows: false }),
    Material({ shader: content.sea, roughness: 0.5, specular: 0.2 }),
  );
  for (const deck of frame.game.all([Deck])) spawnLegs(frame, deck);
  for (const gate of frame.game.all([Gate])) spawnArch(frame, gate);
  spawnHorizon(frame);
}

function put(
  frame: Frame3,
  shape: Shape,
  [x, y, z]: Triple,
  size: Triple,
  color: ColorInit,
  castShadows = true,
) {
  const at = Transform3({ x, y, z, scale: { x: size[0], y: size[1], z: size[2] } });
  return frame.spawn(at, Mesh({ shape, castShadows }), Material({ color, roughness: 0.7 }));
}

/** A white rim under a deck, and what it stands on. */
function spawnLegs(frame: Frame3, deck: Entity) {
  const { x, y, z, scale } = frame.game.get(deck, Transform3);
  const isRound = frame.game.get(deck, Mesh).shape === 'cylinder';
  put(
    frame,
    isRound ? 'cylinder' : 'box',
    [x, y - 0.15, z],
    [scale.x + 0.3, 0.5, scale.z + 0.3],
    COLORS.white,
  );
  const [height, inset] = [y - SEA_LEVEL, isRound ? 2.6 : 0.9];
  for (const across of [-1, 1]) {
    for (const along of scale.z > 5 ? [-1, 1] : [0]) {
      const [legX, legZ] = [x + across * (scale.x / 2 - inset), z + along * (scale.z / 2 - inset)];
      put(frame, 'cylinder', [legX, y - height / 2, legZ], [0.9, height, 0.9], COLORS.violet);
      put(frame, 'cylinder', [legX, SEA_LEVEL, legZ], [1.5, 0.1, 1.5], COLORS.white, false);
    }
  }
}

/** Posts whose lamps light once the gate is passed. The last has a chequered banner. */
function spawnArch(frame: Frame3, gate: Entity) {
  const { number, width } = frame.game.get(gate, Gate);
  const { x, y, z } = frame.game.get(gate, Transform3);
  if (number === 0) return;
  const height = number === FINISH ? 4.4 : 2.2;
  const lamps = [-1, 1].map((side) => {
    const postX = x + side * (width / 2 - 0.3);
    put(frame, 'cylinder', [postX, y + height / 2, z], [0.16, height, 0.16], COLORS.white);
    return put(frame, 'sphere', [postX, y + height + 0.2, z], [0.5, 0.5, 0.5], COLORS.steel);
  });
  frame.subscribe(
    (game) => game.get(Race).gate >= number,
    (isPassed) => {
      for (const lamp of lamps)
        frame.add(
          lamp,
          Material(isPassed ? { color: '#000', emissive: '#7dff6a' } : { color: COLORS.steel }),
        );
    },
  );
  for (let square = 0; number === FINISH && square < 32; square++) {
    const [column, row] = [square >> 1, square & 1];
    const color = (column + row) % 2 ? COLORS.white : '#23252e';
    put(frame, 'box', [x - 3 + 0.4 * column, y + 3.7 + 0.4 * row, z], [0.4, 0.4, 0.08], color);
  }
}

/** Islands and clouds, on both sides of the course. */
function spawnHorizon(frame: Frame3) {
  const random = new Random('horizon');
  for (let nth = 0; nth < 12; nth++) {
    const [x, z] = [(nth % 2 ? 1 : -1) * random.range(32, 75), 30 - 17 * nth];
    const size = random.range(12, 26);
    put(frame, 'sphere', [x, SEA_LEVEL, z], [1.25 * size, 1.2, 1.25 * size], '#ffe7b0', false);
    put(frame, 'sphere', [x, SEA_LEVEL, z], [size, 0.45 * size, size], '#6fcf6a', false);
    for (let tree = 0; tree < 3; tree++) {
      const [dx, dz] = [random.range(-0.2, 0.2) * size, random.range(-0.2, 0.2) * size];
      put(frame, 'cone', [x + dx, SEA_LEVEL + 0.18 * size + 2, z + dz], [2.6, 5.5, 2.6], '#249a6b', false);
    }
    const [cloudX, cloudY, cloudZ] = [1.1 * x, random.range(16, 34), z - 40];
    for (const puff of [-1, 0, 1]) {
      const width = puff ? 9 : 13;
      const cloud = put(
        frame,
        'sphere',
        [cloudX + 6 * puff, cloudY - Math.abs(puff), cloudZ],
        [width, 0.5 * width, width],
        '#fff',
        false,
      );
      frame.write(cloud, Material).emissive = { r: 0.62, g: 0.65, b: 0.7, a: 1 };
    }
  }
}
