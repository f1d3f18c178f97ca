// What the wind moves. Each vertex's u says how freely, from 0 where it is fixed.
import { Color, Geometry, Material, Mesh, Random, shapeGeometry, Transform3 } from 'tickwright';
import type { Frame3 } from 'tickwright/view';
import { content } from '#content';
import { distance, footingAt, heightAt, PLAZA } from '../rules/island.ts';
import { MASTS } from '../rules/lanterns.ts';
import { distanceToPath, meadowAt } from './land.ts';

const PETALS = ['#fff3d6', '#ffd23f', '#ff6a4a'];
const BANNERS = ['#d8402a', '#f2b63c', '#d8402a', '#f2b63c'] as const;

const blown = (reach: number, ripples: number) =>
  Material({
    shader: content.wind,
    params: { reach, ripples },
    margin: reach,
    doubleSided: true,
    roughness: 1,
    specular: 0,
  });

export function spawnGrass(frame: Frame3) {
  const random = new Random('grass');
  const grass = { positions: [] as number[], colors: [] as number[], uvs: [] as number[] };
  const corner = (x: number, y: number, z: number, freedom: number, color: Color) => {
    const { r, g, b } = Color.toLinear(color);
    grass.positions.push(x, y, z);
    grass.colors.push(r, g, b);
    grass.uvs.push(freedom, 0);
  };
  for (let tuft = 0; tuft < 2200; tuft++) {
    const spot = { x: random.range(-10, 15), z: random.range(-10, 10) };
    const y = heightAt(spot) - 0.04;
    if (
      y < 0.9 ||
      footingAt(spot) === null ||
      distance(spot, PLAZA) < PLAZA.radius + 0.2 ||
      distanceToPath(spot) < 0.8
    )
      continue;
    const root = meadowAt(spot);
    const tip = Color.lerp(root, Color.parse('#e9dc7a'), 0.5);
    for (let blade = 0; blade < 5; blade++) {
      const lean = random.inCircle(0.2);
      const across = random.direction2();
      const [x, z, top] = [spot.x + lean.x, spot.z + lean.y, y + random.range(0.2, 0.48)];
      corner(x - across.x * 0.04, y, z - across.y * 0.04, 0, root);
      corner(x + across.x * 0.04, y, z + across.y * 0.04, 0, root);
      corner(x + lean.x, top, z + lean.y, 1, tip);
      if (!random.chance(0.07)) continue;
      const petals = Color.parse(random.pick(PETALS));
      corner(x + lean.x, top - 0.06, z + lean.y, 1, petals);
      corner(x + lean.x - 0.06, top + 0.04, z + lean.y, 1, petals);
      corner(x + lean.x + 0.06, top + 0.04, z + lean.y - 0.04, 1, petals);
    }
  }
  frame.spawn(Transform3, Mesh({ castShadows: false }), Geometry(grass), blown(0.1, 0));
}

export function spawnBanners(frame: Frame3) {
  const { uvs, indices } = shapeGeometry('quad', 10);
  const positions: number[] = [];
  for (let i = 0; i < uvs.length; i += 2) {
    const [u, v] = [uvs[i]!, uvs[i + 1]!];
    positions.push(u * 1.5, (0.5 - v) * 0.55 * (1 - 0.92 * u) - 0.2 * u * u, 0);
  }
  const geometry = frame.spawn(Geometry({ positions, uvs, indices }));
  for (const [i, tint] of BANNERS.entries()) {
    const top = MASTS[i]!;
    frame.spawn(
      Transform3({ ...top, y: top.y + 0.72 }),
      Mesh({ geometry, tint, castShadows: false }),
      blown(0.25, 9),
    );
  }
}
