import { DEVELOPMENT } from '#mode';
import type { Reading, WorldReader } from '../../core/ecs/index.ts';
import type { Log } from '../../core/log/index.ts';
import { Mat4, Quat, Vec3 } from '../../core/math/index.ts';
import type { ColorInit, Entity } from '../../core/schema/index.ts';
import { Camera3 } from '../../sim/appearance/index.ts';
import { viewpointOf, type EyePose, type Lens3 } from './lens.ts';
import type { Area } from './screen.ts';
import { areaOf } from './shots.ts';
import type { Viewpoint } from './viewpoint.ts';

type Camera = Reading<typeof Camera3>;

/** A camera that is in no world: a pose, and any of a `Camera3`'s fields but `follow`, `picture` and `active`. */
export interface HostCamera extends EyePose, Partial<Omit<Lens3, 'background'>> {
  readonly viewport?: Partial<Camera['viewport']>;
  readonly background?: ColorInit;
}

/** A world, and where its entities are drawn in space. */
export interface PlacedWorld {
  readonly world: WorldReader;
  readonly places: { matrixOf(entity: Entity, out?: Mat4): Mat4 };
}

const matrix = /* @__PURE__ */ Mat4.create();
const scale = /* @__PURE__ */ Vec3.create();

/** What each active `Camera3` of either world sees, pictures included, bottom first. `textureSize` is the longest side of a picture. */
export function cameraViewpoints(
  game: PlacedWorld,
  own: PlacedWorld,
  screen: Area,
  textureSize: number,
  log: Log,
): Viewpoint[] {
  const viewpoints: Viewpoint[] = [];
  for (const { world, places } of [game, own]) {
    world.each([Camera3], (camera, entity) => {
      if (!camera.active) return;
      if (DEVELOPMENT) checkUnits(camera, log, entity);
      const pose = { position: Vec3.create(), rotation: Quat.create() };
      const { position } = pose;
      Mat4.decompose(places.matrixOf(entity, matrix), position, pose.rotation, scale);
      if (game.world.isAlive(camera.follow)) {
        game.places.matrixOf(camera.follow, matrix);
        Vec3.add(position, { x: matrix[12]!, y: matrix[13]!, z: matrix[14]! }, position);
      }
      const { width, height } = camera.picture;
      if (width + height === 0) return addIfUsable(viewpoints, onScreen(pose, camera, screen), log, entity);
      if (Math.min(width, height) > 0 && Math.max(width, height) <= textureSize) {
        const viewpoint = viewpointOf(pose, camera, { left: 0, top: 0, width, height });
        return addIfUsable(viewpoints, { ...viewpoint, pictureOf: { world, entity } }, log, entity);
      }
      if (DEVELOPMENT)
        log.warnOnce(
          `A camera's picture can't be ${width}×${height}. Give each side from 1 to ${textureSize}.`,
          {
            code: 'camera-picture-invalid',
            entity,
          },
        );
    });
  }
  return viewpoints.sort(byOrder);
}

/** What a host's cameras see, bottom first. A bad field throws. */
export function hostViewpoints(cameras: readonly HostCamera[], screen: Area, log: Log): Viewpoint[] {
  const viewpoints: Viewpoint[] = [];
  for (const { position, rotation, lookAt, ...fields } of cameras) {
    const camera = Camera3.schema.accept(fields, Camera3.layout.root.intake) as Camera;
    if (DEVELOPMENT) checkUnits(camera, log);
    addIfUsable(viewpoints, onScreen({ position, rotation, lookAt }, camera, screen), log);
  }
  return viewpoints.sort(byOrder);
}

/** A camera with an `aspect` takes the largest such rectangle in its viewport, so that nothing is stretched. */
function onScreen(pose: EyePose, camera: Camera, screen: Area): Viewpoint {
  const area = areaOf(camera.viewport, screen);
  if (camera.aspect === 0) return viewpointOf(pose, camera, area);
  const width = Math.min(area.width, Math.round(area.height * camera.aspect));
  const height = Math.min(area.height, Math.round(area.width / camera.aspect));
  const [left, top] = [area.left + ((area.width - width) >> 1), area.top + ((area.height - height) >> 1)];
  return viewpointOf(pose, camera, { left, top, width, height });
}

function checkUnits(camera: Camera, log: Log, entity?: Entity): void {
  for (const name of ['fieldOfView', 'firstPersonFieldOfView'] as const) {
    if (!(camera[name] > Math.PI)) continue;
    const message = `A camera's ${name} is more than π, but is in radians. Multiply degrees by PI / 180.`;
    log.warnOnce(message, { code: 'camera-angle', entity, value: camera[name] });
  }
  const { x, y, width, height } = camera.viewport;
  if (Math.max(x, y, width, height) > 1) {
    const message = "A camera's viewport has a part above 1. Give fractions of the screen, not pixels.";
    log.warnOnce(message, { code: 'camera-viewport', entity });
  }
}

function addIfUsable(viewpoints: Viewpoint[], viewpoint: Viewpoint, log: Log, entity?: Entity): void {
  const { area, eye, view, projection } = viewpoint;
  if (!(area.width > 0 && area.height > 0)) return;
  if (Number.isFinite(eye.x + eye.y + eye.z) && view.every(Number.isFinite) && projection.every(Number.isFinite))
    viewpoints.push({ ...viewpoint, camera: entity });
  else if (DEVELOPMENT) {
    log.warnOnce('A camera is left out, since its pose or lens is not finite. Check what moves it.', {
      code: 'camera-invalid',
      entity,
    });
  }
}

function byOrder(a: Viewpoint, b: Viewpoint): number {
  return a.order - b.order;
}
