import { Material, Mesh, PointLight, Quat, TAU, Transform3, Vec3 } from 'tickwright';
import type { Frame3 } from 'tickwright/view';
import { COTTAGE, JETTY, PLAZA, TOWER } from '../rules/island.ts';
import { GARLANDS, MASTS, POSTS } from '../rules/lanterns.ts';
import { BRASS, glowing, MATT, METAL, STONE, TIMBER } from './finishes.ts';
import { BOX, hoop, Sculpture, turned } from './sculpture.ts';

const PLASTER = '#f6ead6';
const GALLERY = 4.2;
const DOME = { y: 5.5, radius: 2.15 };

/** A place on a circle about Y, facing outward. 0 turns is toward +Z. */
export function around(turns: number, radius: number, y: number) {
  const angle = turns * TAU;
  return {
    x: radius * Math.sin(angle),
    y,
    z: radius * Math.cos(angle),
    rotation: Quat.fromEuler(0, angle, 0),
  };
}

export function spawnObservatory(frame: Frame3) {
  const [walls, metal, panes, dome] = [new Sculpture(), new Sculpture(), new Sculpture(), new Sculpture()];
  walls
    .faceted(turned(12, [2.6, -1], [2.5, 0.6], [2.3, 0.7]), STONE)
    .faceted(turned(12, [2.35, 0.6], [2.1, GALLERY], [2.1, DOME.y]), PLASTER)
    .faceted(turned(12, [2.1, GALLERY - 0.55], [2.75, GALLERY - 0.12], [2.75, GALLERY], [2, GALLERY]), STONE)
    .faceted(BOX, STONE, { ...around(0, 2.25, 0.95), size: [1.35, 2.2, 0.45] })
    .faceted(BOX, '#2c6f80', { ...around(0, 2.3, 0.9), size: [0.95, 1.85, 0.42] });
  metal.smooth(hoop(24, 2.7, 0.06, 0.06), BRASS, { y: GALLERY + 0.65 });
  for (let i = 0; i < 24; i++)
    metal.rod(around(i / 24, 2.66, GALLERY), around(i / 24, 2.66, GALLERY + 0.65), 0.02, BRASS);
  for (let i = 0; i < 12; i++) {
    panes.faceted(BOX, '#fff', { ...around(i / 12, 2.02, 4.95), size: [0.4, 0.5, 0.06] });
    if (i % 2 === 0) continue;
    walls.faceted(BOX, TIMBER, { ...around(i / 12, 2.1, 2.6), size: [0.56, 1, 0.16] });
    panes.faceted(BOX, '#fff', { ...around(i / 12, 2.12, 2.6), size: [0.38, 0.82, 0.16] });
  }

  const arc = Array.from({ length: 9 }, (_, i) => around(i / 32, DOME.radius, 0));
  dome.smooth(turned(32, ...arc.map(({ x, z }) => [z, x] as const)), '#4fb3a0', { y: DOME.y });
  metal.faceted(hoop(24, DOME.radius + 0.14, 0.3, 0.16), BRASS, { y: DOME.y });
  for (let i = 0; i < 12; i++) {
    const rib = arc.map(({ x, z }) => around(i / 12, z, DOME.y + x));
    for (const [j, to] of rib.slice(1).entries()) metal.rod(rib[j]!, to, 0.035, BRASS);
  }
  metal.smooth(turned(10, [0.3, 0], [0.08, 0.2], [0.18, 0.4], [0.04, 0.6], [0, 1.3]), BRASS, {
    y: DOME.y + DOME.radius - 0.05,
  });
  const aim = { y: DOME.y + 0.2, rotation: Quat.fromEuler(0, 0.45, 1) };
  metal.smooth(
    turned(
      16,
      [0.3, 1.5],
      [0.3, 3],
      [0.38, 3],
      [0.38, 4.1],
      [0.47, 4.1],
      [0.47, 4.5],
      [0.4, 4.5],
      [0.4, 4.2],
      [0, 4.2],
    ),
    BRASS,
    aim,
  );
  walls.faceted(turned(16, [0.62, 1.6], [0.56, 2.25], [0, 2.25]), '#22344a', aim);

  const cottage = { x: COTTAGE.x - TOWER.x, z: COTTAGE.z - TOWER.z };
  walls
    .faceted(BOX, PLASTER, { ...cottage, y: 0.6, size: [3.2, 2.8, 2.6] })
    .faceted(turned(4, [0, 0], [1, 0], [1, 0.1], [0.2, 1.3], [0, 1.3]), '#b85f42', {
      ...cottage,
      y: 2,
      size: [2.7, 1, 2.3],
    })
    .faceted(BOX, STONE, { x: cottage.x + 0.9, y: 3, z: cottage.z, size: [0.45, 1.4, 0.45] });
  for (const x of [cottage.x - 0.4, cottage.x + 0.85]) {
    walls.faceted(BOX, '#2c6f80', { x, y: 1.15, z: cottage.z + 1.3, size: [1, 0.74, 0.06] });
    panes.faceted(BOX, '#fff', { x, y: 1.15, z: cottage.z + 1.3, size: [0.48, 0.66, 0.1] });
    walls.faceted(BOX, TIMBER, { x, y: 1.15, z: cottage.z + 1.3, size: [0.04, 0.66, 0.13] });
    walls.faceted(BOX, TIMBER, { x, y: 1.2, z: cottage.z + 1.3, size: [0.48, 0.04, 0.13] });
  }

  const at = Transform3({ x: TOWER.x, y: TOWER.y, z: TOWER.z });
  frame.spawn(at, Mesh, walls.geometry(), MATT);
  frame.spawn(at, Mesh, metal.geometry(), METAL);
  frame.spawn(at, Mesh, dome.geometry(), Material({ metallic: 0.4, roughness: 0.4 }));
  frame.spawn(at, Mesh, panes.geometry(), glowing('#ffb43c', 1.5));
  frame.spawn(
    Transform3(Vec3.add(TOWER, { x: 0, y: 2.4, z: 3.2 })),
    PointLight({ color: '#ffb45e', intensity: 3, range: 5 }),
  );
}

/** The plaza, the jetty, and what the lanterns hang from. */
export function spawnGrounds(frame: Frame3) {
  const grounds = new Sculpture();
  const { radius, ...centre } = PLAZA;
  grounds.faceted(turned(24, [radius + 0.1, -1.5], [radius, -0.03], [0, -0.03]), '#6f6258', centre);
  for (let ring = 1.8; ring < radius; ring += 0.7) {
    const count = Math.round(ring * 7);
    for (let i = 0; i < count; i++) {
      const paver = around(i / count, ring, -0.05);
      const shade = 0.85 + 0.15 * Math.sin(i * 2.4 + ring * 9);
      grounds.faceted(BOX, '#d6bf9f', {
        ...paver,
        ...Vec3.add(paver, centre),
        size: [0.76, 0.1, 0.63],
        shade,
      });
    }
  }

  for (let i = 0; i < 20; i++) {
    const x = JETTY.x + JETTY.length * (i / 19 - 0.5);
    grounds.faceted(BOX, '#a87a52', {
      x,
      y: JETTY.y - 0.04,
      z: JETTY.z,
      size: [0.32, 0.08, JETTY.width],
      shade: 0.8 + 0.2 * Math.sin(i * 2.4),
    });
    if (i % 5 > 0) continue;
    for (const z of [JETTY.z - JETTY.width / 2, JETTY.z + JETTY.width / 2])
      grounds.rod({ x, y: -0.5, z }, { x, y: JETTY.y + 0.3, z }, 0.1, TIMBER);
  }

  for (const top of MASTS) grounds.rod({ ...top, y: 0 }, { ...top, y: top.y + 1.1 }, 0.055, TIMBER);
  for (const cord of GARLANDS)
    for (const [i, to] of cord.slice(1).entries()) grounds.rod(cord[i]!, to, 0.014, '#30241f');
  for (const at of POSTS) {
    grounds.rod({ ...at, y: 0 }, { ...at, y: at.y - 0.15 }, 0.05, TIMBER);
    grounds.faceted(turned(6, [0, 0.13], [0.24, 0.13], [0, 0.3]), '#30241f', at);
  }
  frame.spawn(Transform3, Mesh, grounds.geometry(), MATT);
}
