// Runs in the page.
import {
  assetHandle,
  Camera3,
  findInside,
  Geometry,
  Material,
  Mesh,
  MeshGroup,
  MorphWeights,
  PointLight,
  Transform3,
} from '../../../src/index.ts';
import { open, start as startDevice } from './page.ts';

const HOLES = assetHandle('image', 'holes');
const SHIFT = assetHandle('material', 'shift');
const QUARTER = Math.SQRT1_2;
const FLAT = { projection: 'orthographic', height: 4, sky: false };
let made;
let arm;

/** One renderer serves every scene, so that they share its pipelines. */
export async function start(backend, options, given) {
  await startDevice(backend, options);
  made = open({ size: [160, 96] });
  arm = await made.loadModel(given.arm);
  const frames = [{ x: 0, y: 0, width: 2, height: 2 }];
  const pixels = Uint8Array.from([255, 0, 0, 255].flatMap((alpha) => [255, 255, 255, alpha]));
  made.setAsset(HOLES, { entry: { width: 2, height: 2, frames, filter: 'nearest' }, pixels });
  made.setAsset(SHIFT, given.shift);
}

function clear(settings) {
  for (const world of [made.world, made.view]) world.despawnAll([]);
  Object.assign(made.settings, { debug: 'none', toneMap: 'neutral', exposure: 1, msaa: false }, settings);
}

const put = (pose, mesh, ...more) => made.world.spawn(Transform3(pose), Mesh(mesh), ...more);

function putArm(pose, { bent = false, weights = {} } = {}) {
  const { world } = made;
  const root = made.spawnModel(arm, Transform3(pose));
  if (bent) world.write(findInside(world, root, 'elbow'), Transform3).rotation = bent;
  Object.assign(world.write(findInside(world, root, 'skin'), MorphWeights).weights, weights);
  return root;
}

function buildYard(x = 0) {
  const upright = (across, z) => ({ x: x + across, y: 0.5, z });
  put({ x, scale: { x: 9, z: 7 } }, { shape: 'plane', tint: '#aaa' });
  put(upright(-3, 1), { tint: '#36b' });
  put({ ...upright(-1.5, 1), scale: { x: -1, z: 0.4 } }, { shape: 'sphere', tint: '#b82' });
  // Its shader lifts it out of the ground.
  put(
    { x: x + 0.3, y: -1.5, z: 2 },
    { shape: 'torus', shadowOnly: true },
    Material({ shader: SHIFT, margin: 2 }),
  );
  put(upright(1.3, 1), { shape: 'cone', tint: '#0c09' });
  put(
    upright(3, 1),
    { shape: 'quad' },
    Material({ map: HOLES, alphaMode: 'mask', wrap: 'clamp', color: '#c0c' }),
  );
  putArm({ x: x - 2, z: -1.5 }, { bent: { z: -QUARTER, w: QUARTER } });
  putArm({ x: x + 2.5, z: -1.5, scale: { x: -1 } }, { weights: { 9: 1 } });
  // It lies wholly beneath the ground.
  const inHand = { x: x + 3.2, y: -0.8, z: 2 };
  made.view.spawn(Transform3(inHand), Mesh({ shape: 'capsule', tint: '#333', firstPerson: true }));
  return made.viewpoint({ position: { x, y: 3.5, z: 6 }, lookAt: { x } });
}

export function yard(x) {
  clear({ msaa: true });
  return made.capture(buildYard(x));
}

/** A model that is skinned, morphed, mirrored and textured, and quick to compile. */
export function rigged() {
  clear();
  const root = putArm({ y: -1, scale: { x: -1 } }, { bent: { z: -QUARTER, w: QUARTER }, weights: { 9: 1 } });
  made.world.add(root, MeshGroup({ castShadows: false }), glowing('#f80', { map: HOLES }));
}

export function loseDevice() {
  return made.loseDevice();
}

/** The worlds as the last scene left them. */
export async function again() {
  return (await made.capture(made.viewpoint(undefined, FLAT))).data;
}

/** The four debug views, each in a quarter of the canvas. */
export async function debugViews() {
  clear();
  put({ y: -0.5, scale: { x: 40, z: 40 } }, { shape: 'plane' });
  for (const z of [0, -1, -2]) put({ x: z / 2, z }, { shape: 'sphere' });
  made.world.spawn(Transform3({ x: 1.5 }), PointLight({ range: 1 }));
  const { renderer, device } = made;
  made.frame(made.viewpoint({}, {}, { left: 0, top: 0, width: 0, height: 0 }));
  for (const [nth, debug] of ['normals', 'overdraw', 'cascades', 'clusters'].entries()) {
    const area = { left: (nth & 1) * 80, top: (nth >> 1) * 48, width: 80, height: 48 };
    made.settings.debug = debug;
    renderer.beginFrame(0);
    renderer.draw(made.viewpoint({ position: { y: 1, z: 2.5 }, lookAt: {} }, {}, area));
    renderer.endFrame();
  }
  return { width: 160, height: 96, data: new Uint8Array(await device.readPixels(device.canvasTexture())) };
}

/** In the flat view, a metre is 24 pixels. */
const pixelOf = (x, y) => [80 + x * 24, 48 - y * 24];

async function colorsAt(points, ...pictures) {
  const { data } = await made.capture(...pictures, made.viewpoint(undefined, FLAT));
  return points.map(([x, y]) => {
    const [column, row] = pixelOf(x, y).map(Math.floor);
    return [0, 1, 2].map((channel) => data[(row * 160 + column) * 4 + channel]);
  });
}

/** The normal that is shaded at the middle of each of several meshes, or null where nothing is drawn. */
export async function normals() {
  clear({ debug: 'normals' });
  const slope = Geometry({ positions: [-0.3, -0.3, 0.3, 0.3, -0.3, -0.3, 0, 0.4, 0] });
  const backward = { y: 1, w: 0 };
  const twoSided = Material({ doubleSided: true });
  const cases = {
    plain: (at) => put(at, {}, slope),
    squashed: (at) => put({ ...at, scale: { z: 0.25 } }, {}, slope),
    flattened: (at) => put({ ...at, scale: { z: 0 } }, {}, slope),
    mirrored: (at) => put({ ...at, scale: { x: -1 } }, {}, slope),
    facingAway: (at) => put({ ...at, scale: { z: -1 } }, {}, slope),
    back: (at) => put({ ...at, rotation: backward }, {}, slope, twoSided),
    mirroredBack: (at) => put({ ...at, scale: { z: -1 } }, {}, slope, twoSided),
    blendedBack: (at) => put({ ...at, scale: { z: -1 } }, { tint: { a: 0.999 } }, slope, twoSided),
    morphed: ({ x, y }) => putArm({ x, y: y - 0.4, scale: { y: 0.4 } }, { weights: { 0: 1 } }),
    skinned({ x, y }) {
      const root = putArm({ x, y: y - 0.4, scale: { y: 0.4 } });
      const eighth = { y: -Math.sin(Math.PI / 8), w: Math.cos(Math.PI / 8) };
      made.world.write(findInside(made.world, root, 'shoulder'), Transform3).rotation = eighth;
    },
  };
  const points = Object.values(cases).map((build, nth) => {
    const [x, y] = [(nth % 5) - 2, nth < 5 ? 1 : -1];
    build({ x, y });
    return [x, y];
  });
  const colors = await colorsAt(points);
  const decoded = (color) => (color.some(Boolean) ? color.map((byte) => byte / 127.5 - 1) : null);
  return Object.fromEntries(Object.keys(cases).map((name, nth) => [name, decoded(colors[nth])]));
}

const glowing = (color, more) => Material({ color, unlit: true, ...more });

export async function blends() {
  clear({ toneMap: 'none' });
  const { world, view } = made;
  const half = (r, g, b) => glowing({ r, g, b, a: 0.5 });
  put({ x: -2, z: 1 }, { shape: 'quad' }, half(1, 0, 0));
  view.spawn(Transform3({ x: -2 }), Mesh({ shape: 'quad' }), half(0, 1, 0));
  put({ x: -2, z: -1 }, { shape: 'quad' }, half(0, 0, 1));
  put({ x: -0.7 }, {}, glowing({ a: 0.5 }, { doubleSided: true }));
  put({ x: 0.7 }, { tint: { a: 0.5 } }, glowing('#fff'));
  put({ y: 1.3, z: -1 }, { shape: 'quad' }, half(1, 0, 0));
  put({ y: 1.3 }, { shape: 'quad' }, glowing({ r: 0, g: 1, b: 0, a: 0.5 }, { alphaMode: 'add' }));

  const camera = world.spawn(Camera3({ picture: { width: 8, height: 8 } }));
  put({ x: 2 }, { shape: 'quad' }, glowing('#fff', { picture: camera }));
  put({ y: 0.25, scale: { y: 0.5 } }, { shape: 'quad', layers: 2 }, glowing('#0f0'));
  const lens = { ...FLAT, height: 1, layers: 2, background: { r: 0, g: 0, b: 1, a: 1 } };
  const picture = made.viewpoint(undefined, lens, { left: 0, top: 0, width: 8, height: 8 });
  const points = [-2, -0.9, 0.9].map((x) => [x, -0.3]);
  const [stack, shell, faded, added, top, bottom] = await colorsAt(
    [...points, [0, 1.3], [2, 0.3], [2, -0.3]],
    {
      ...picture,
      pictureOf: { world, entity: camera },
    },
  );
  return { stack, shell, faded, added, top, bottom };
}

/** A bright quad, and beside it a screen that shows the same. */
export async function screen() {
  clear({ toneMap: 'aces', exposure: 0.5 });
  const camera = made.world.spawn(Camera3({ picture: { width: 8, height: 8 } }));
  put({}, { shape: 'quad' }, glowing('#f84', { emissive: '#f84' }));
  put({ x: 2 }, { shape: 'quad' }, glowing('#fff', { picture: camera }));
  const seen = made.viewpoint(undefined, { ...FLAT, height: 1 }, { left: 0, top: 0, width: 8, height: 8 });
  return colorsAt(
    [
      [0, 0],
      [2, 0],
    ],
    { ...seen, pictureOf: { world: made.world, entity: camera } },
  );
}

/** What is picked at some points, beside whether each is covered in the picture. */
export async function picks() {
  clear({ toneMap: 'none' });
  const white = glowing('#fff');
  const entities = {
    ball: put({ x: -2.5, y: 1 }, { shape: 'sphere' }, white),
    mask: put({ x: -1, y: 1 }, { shape: 'quad' }, glowing('#fff', { map: HOLES, alphaMode: 'mask' })),
    shifted: put({ x: 0.5, y: -1 }, { shape: 'quad' }, glowing('#fff', { shader: SHIFT, margin: 2 })),
    wall: put({ x: 2.5, y: 1, z: 2 }, { shape: 'quad' }, white),
    weapon: put({ x: 2.75, y: 1, scale: { x: 0.5 } }, { shape: 'quad', firstPerson: true }, white),
    glass: put({ x: -1, y: 0 }, { shape: 'quad' }, glowing('#fff2', { map: HOLES })),
    ghost: put({ x: 2.5, y: -1 }, { shadowOnly: true }, white),
    line: put(
      { x: -1, y: -1.02 },
      {},
      white,
      Geometry({ positions: [-0.5, 0, 0, 0.5, 0, 0], topology: 'lines' }),
    ),
    point: put({ x: -2.48, y: -1.02 }, {}, white, Geometry({ positions: [0, 0, 0], topology: 'points' })),
  };
  const marker = made.view.spawn(Transform3({ x: 1.5, y: -1 }), Mesh({ shape: 'quad' }), white);
  const points = {
    middleOfBall: [-2.5, 1],
    besideBall: [-2.92, 1.42],
    solidOfMask: [-1.25, 1.25],
    holeOfMask: [-0.75, 1.25],
    whereShiftedWas: [0.5, -1],
    whereShiftedIs: [0.5, 1],
    wall: [2.2, 1],
    weaponBehindWall: [2.75, 1],
    glass: [-1.25, 0.25],
    holeInGlass: [-0.75, 0.25],
    ghost: [2.5, -1],
    line: [-1, -1.02],
    nearLine: [-1, -0.94],
    point: [-2.48, -1.02],
    marker: [1.5, -1],
    offCanvas: [9, 0],
  };
  const colors = await colorsAt(Object.values(points));
  const viewpoint = made.viewpoint(undefined, FLAT);
  const asked = Object.values(points).map((point) => made.renderer.pick(viewpoint, ...pixelOf(...point)));
  const names = new Map(Object.entries(entities).map(([name, entity]) => [entity, name]));
  const found = (await Promise.all(asked)).map((hit, nth) => {
    const isMarker = hit?.stage === made.viewStage && hit.entity === marker;
    const name = isMarker ? 'marker' : hit ? names.get(hit.entity) : null;
    return { name, isCovered: colors[nth][0] > 0, position: hit?.position, distance: hit?.distance };
  });
  return Object.fromEntries(Object.keys(points).map((name, nth) => [name, found[nth]]));
}

/** The point picked in the middle of a floor, one of whose corners is exactly beside the eye. */
export async function pickFloor() {
  clear();
  put({ scale: { x: 8, z: 8 } }, { shape: 'plane' }, glowing('#fff'));
  const area = { left: 10, top: 20, width: 61, height: 41 };
  const viewpoint = made.viewpoint({ position: { x: -2, y: 2, z: 4 }, lookAt: {} }, { sky: false }, area);
  made.frame(viewpoint);
  return (await made.renderer.pick(viewpoint, 40.5, 40.5)).position;
}

/** Compiles all that the rigged model, a custom material, and a material with every feature can need. */
export async function compileEverything() {
  clear();
  const maps = { map: HOLES, normalMap: HOLES, emissiveMap: HOLES, clearcoat: 1, sheen: '#fff' };
  const corners = { positions: [0, 0, 0, 1, 0, 0], colors: [1, 0, 0, 0, 1, 0], uvs: [0, 0, 1, 1] };
  made.world.add(putArm({}), MeshGroup, Material({ ...maps, alphaMode: 'mask', doubleSided: true }));
  made.world.add(putArm({}), MeshGroup, Material({ shader: SHIFT, alphaMode: 'blend' }));
  put({}, {}, Geometry({ ...corners, topology: 'lines' }), Material({ alphaMode: 'add' }));
  made.settings.passes = [() => {}];
  await made.renderer.warm([]);
  made.settings.passes = [];
  const pipelines = [...made.device.objects].filter(
    ({ label, descriptor }) => descriptor?.shader && /mesh/.test(label),
  );
  return {
    descriptors: pipelines.map(({ descriptor: { label, constants } }) => ({ label, ...constants })),
    warnings: made.warnings(),
  };
}
