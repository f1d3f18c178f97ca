// Runs in the page.
import {
  Color,
  DirectionalLight,
  Environment,
  Material,
  Mesh,
  PointLight,
  Quat,
  SpotLight,
  Transform3,
  Vec3,
} from '../../../src/index.ts';
import { DEFAULT_SHADOWS } from '../../../src/view/lights/index.ts';
import { open, start as startDevice } from '../meshes/page.ts';

const v = (x = 0, y = 0, z = 0) => ({ x, y, z });
const DOWN = v(0, -1, 0);
const AMBIENT = Environment({ intensity: 0.12 });
const DARK = Environment({ intensity: 0 });
const BLACK = { sky: false };

/** Each fills a world through `tools`, in metres before `scale`, and gives the camera's place, target and lens. */
const SCENES = {
  yard({ solid, light, add }, { toSun = v(-2, 2, 1) }) {
    add(AMBIENT);
    light(v(), Vec3.negate(toSun), DirectionalLight);
    solid('plane', v(), v(10, 1, 10));
    solid('box', v(-2, 0.5, 1), v(1, 1, 1), '#d75');
    solid('sphere', v(0.3, 0.8, 1.5), v(1.6, 1.6, 1.6));
    solid('cylinder', v(-3, 1.5, -0.6), v(0.1, 3, 0.1));
    solid('box', v(1, 0.75, -1.5), v(3, 1.5, 0.04), '#79d');
    solid('torus', v(-1.5, 1.6, -1.5), v(1.5, 1.5, 1.5), '#db5');
    return [v(2.5, 3.5, 5), v(0, 0.3, 0)];
  },

  level({ solid, light, add }) {
    add(AMBIENT);
    light(v(), v(2, -2, -1), DirectionalLight);
    solid('plane', v(), v(400, 1, 400));
    for (let z = 0; z > -190; z -= 5) solid('box', v(-2.5, 2, z), v(0.5, 4, 0.5), '#d75');
    solid('box', v(1, 3, -90), v(0.15, 0.15, 200), '#79d');
    solid('sphere', v(-0.5, 0.3, -2.5), v(0.6, 0.6, 0.6));
    // It is behind the camera, and only its shadow is in sight.
    solid('torus', v(-12, 14, 3), v(2, 2, 2));
    return [v(1.5, 1.7, 2), v(0, 0, -8)];
  },

  room({ solid, light, add }, { range = 12 }) {
    add(DARK);
    light(v(0, 1.2, 0), DOWN, PointLight({ intensity: 9, range, color: '#fed', castShadows: true }));
    const spot = {
      intensity: 30,
      range,
      color: '#48f',
      innerAngle: 0.3,
      outerAngle: 0.45,
      castShadows: true,
    };
    light(v(3.5, 3.5, 3), v(-1, -3, -1.5), SpotLight(spot));
    solid('plane', v(), v(8, 1, 8));
    solid('box', v(0, 2, -3), v(8, 4, 0.1));
    solid('box', v(-3, 2, 0), v(0.1, 4, 8));
    for (let nth = 0; nth < 8; nth++) {
      const angle = (nth * Math.PI) / 4;
      solid('cylinder', v(1.4 * Math.cos(angle), 0.8, 1.4 * Math.sin(angle)), v(0.15, 1.6, 0.15), '#d75');
    }
    solid('torus', v(0, 0.6, 0), v(1.3, 1, 1.3));
    solid('sphere', v(2.6, 0.5, 1.6), v(0.7, 0.7, 0.7));
    return [v(3.5, 4, 6), v(0, 0.5, 0), BLACK];
  },

  /** Every lamp makes a pool of its own, so a missing one is a gap in the grid. */
  lamps({ solid, light, add }) {
    add(DARK);
    solid('plane', v(), v(18, 1, 18));
    light(v(), DOWN, DirectionalLight({ intensity: 0.02, color: '#f00', castShadows: false }));
    light(v(), DOWN, DirectionalLight({ intensity: 0.02, color: '#00f', castShadows: false }));
    for (let nth = 0; nth < 256; nth++) {
      const fields = { color: Color.fromHsv(nth * 0.13, 0.7, 1), intensity: 0.3, range: 0.7 };
      const lamp = (nth + (nth >> 4)) % 4 ? PointLight(fields) : SpotLight({ ...fields, innerAngle: 0.7 });
      light(v((nth % 16) - 7.5, 0.35, (nth >> 4) - 7.5), DOWN, lamp);
    }
    return [v(0, 14, 11), v(0, 0, 1.5), BLACK];
  },

  /** A roof keeps the sun off a floor that runs through every cascade, and a box shuts a lamp in. */
  covered({ solid, light, add }, { castShadows }) {
    add(DARK);
    light(v(), v(1, -3, 0.5), DirectionalLight({ castShadows }));
    light(v(0, 1, -4), DOWN, PointLight({ intensity: 50, castShadows }));
    solid('plane', v(), v(120, 1, 120));
    solid('plane', v(0, 9, 0), v(400, 1, 400));
    solid('box', v(0, 1, -4), v(0.3, 0.3, 0.3));
    return [v(0, 4, 2), v(0, 0, -6), BLACK];
  },

  /** One matt white shape, which nothing can shade, in a view from above that is 8 m tall. */
  lone({ solid, light, add }, { shape = 'plane', kind, fields, position = v(), forward = DOWN }) {
    add(DARK);
    solid(shape, v(), shape === 'plane' ? v(14, 1, 14) : v(6, 6, 6), '#fff');
    light(position, forward, { DirectionalLight, PointLight, SpotLight }[kind](fields));
    return [v(0, 9, 0), v(), { projection: 'orthographic', height: 8, ...BLACK }];
  },
};

let rig;

export async function start(backend, size, options) {
  await startDevice(backend, options);
  rig = open({ size, settings: { toneMap: 'none', bloom: 0, msaa: false } });
  // With every kind of light in the first frame, all scenes share one pipeline.
  const lights = [rig.world.spawn(DirectionalLight), rig.world.spawn(PointLight({ castShadows: true }))];
  rig.frame();
  for (const light of lights) rig.world.despawn(light);
}

/** `home` and `scale` move and size the whole scene. `steps` are poses for its last mesh, with a frame before each. */
export async function draw(name, options = {}) {
  const { home = v(), scale = 1, shadows, debug = 'none', lens: ownLens, from, at, steps = [] } = options;
  const { world, settings } = rig;
  const place = (position) => Vec3.addScaled(home, position, scale);
  const spawned = [];
  const add = (...parts) => spawned.push(world.spawn(...parts));
  const [position, target, lens] = SCENES[name](
    {
      add,
      solid(shape, centre, sides, color = '#ddd') {
        const pose = Transform3({ ...place(centre), scale: Vec3.scale(sides, scale) });
        add(pose, Mesh({ shape }), Material({ color, roughness: 1, specular: 0 }));
      },
      light: (where, forward, part) =>
        add(Transform3({ ...place(where), rotation: Quat.lookAlong(forward) }), part),
    },
    options,
  );
  Object.assign(settings, { debug, shadows: { ...DEFAULT_SHADOWS, ...shadows } });
  const pose = { position: place(from ?? position), lookAt: place(at ?? target) };
  const viewpoint = rig.viewpoint(pose, { near: 0.1 * scale, ...lens, ...ownLens });
  const last = spawned.at(-1);
  const { x, y, z, scale: sides } = world.get(last, Transform3);
  const rest = { x, y, z, scale: Vec3.copy(sides) };
  for (const step of steps) {
    rig.frame(viewpoint);
    world.add(last, Transform3({ ...rest, ...step }));
  }
  const picture = await rig.capture(viewpoint);
  const { shadowMapsDrawn, shadowMapsKept } = rig.renderer.stats;
  for (const entity of spawned) world.despawn(entity);
  return { ...picture, shadowMapsDrawn, shadowMapsKept, warnings: rig.warnings() };
}
