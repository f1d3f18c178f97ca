import { USES_2D } from '#mode';
import { fail } from '../../../core/errors/index.ts';
import { noise, Quat, Vec3 } from '../../../core/math/index.ts';
import type { Entity } from '../../../core/schema/index.ts';
import { Camera2, Camera3 } from '../../../sim/appearance/index.ts';
import { Transform3 } from '../../../sim/transform/index.ts';
import { areaOf } from '../../cameras/index.ts';
import { serviceOf, type Attachment, type Feature, type Frame, type Hooks } from '../../features/index.ts';
import { systemFeature } from '../../system/index.ts';

/** How hard and how long `shakeCamera` shakes. */
export interface ShakeOptions {
  /** How far the picture moves at most, as a fraction of its height. Default 0.02. */
  readonly strength?: number;
  /** In which it dies away. Default 0.35. */
  readonly seconds?: number;
  /** Jolts in a second. Default 30. */
  readonly frequency?: number;
  /** How far the picture rolls at most, in radians. Default 0. */
  readonly turn?: number;
  /** Only this player's cameras shake, and those that all share. By default, every camera does. */
  readonly player?: number;
}

interface Shake extends Required<ShakeOptions> {
  readonly start: number;
}

/** Stretches of the noise this far apart don't resemble each other, so each axis reads one. */
const APART = 1e4;

/** Shakes change only how cameras are drawn, so they suit any camera, whatever moves it. */
class Shaker implements Hooks {
  shakes: Shake[] = [];
  readonly #around: Attachment;
  readonly #jolts = noise({ kind: 'value' });
  /** Takes the place of the camera that a 2D game without one is seen by. */
  #standIn: Entity | null = null;

  constructor(around: Attachment) {
    this.#around = around;
    around.frame.eachFrame(() => this.#update());
  }

  cut(): void {
    this.shakes = [];
  }

  dispose(): void {}

  #update(): void {
    const { frame, renderer, solids } = this.#around;
    // The presenter clears only the game's.
    if (USES_2D) renderer.stages[1]!.clearOverrides();
    if (frame.isAlive(this.#standIn)) frame.despawn(this.#standIn);
    if (this.shakes.length === 0) return;
    const isReduced = this.#isMotionReduced();
    this.shakes = this.shakes.filter(({ start, seconds }) => !isReduced && frame.time < start + seconds);
    if (this.shakes.length === 0) return;
    if (USES_2D) this.#shakeFlat();
    if (solids) this.#shakeSolid();
  }

  /** The UI knows the player's own choice, where the game offers one. It is found by name, so as not to ship it. */
  #isMotionReduced(): boolean {
    const { frame } = this.#around;
    const { services } = frame as object as { services: Map<Feature, { reducedMotion: boolean }> };
    const ui = [...services].find(([{ name }]) => name === 'uiFeature')?.[1];
    return (ui ?? serviceOf(frame, systemFeature)).reducedMotion;
  }

  /** Across and up, in heights of the picture, and the roll. */
  #sumFor(owner: number): Vec3 {
    const { time } = this.#around.frame;
    const sum = Vec3.create();
    for (const { start, seconds, strength, frequency, turn, player } of this.shakes) {
      if (player >= 0 && owner >= 0 && player !== owner) continue;
      const left = (1 - (time - start) / seconds) ** 2;
      const along = time * frequency;
      sum.x += left * strength * this.#jolts(along);
      sum.y += left * strength * this.#jolts(along + APART);
      sum.z += left * turn * this.#jolts(along - APART);
    }
    return sum;
  }

  #shakeFlat(): void {
    const { frame, renderer, solids, pixelsPerUnit } = this.#around;
    const screen = this.#around.layout();
    if (!solids && frame.count([Camera2]) + frame.game.count([Camera2]) === 0)
      this.#standIn = frame.spawn(Camera2);
    for (const stage of renderer.stages.slice(0, 2)) {
      stage.sync();
      stage.world.each([Camera2], ({ viewport, zoom, player }, entity) => {
        const { x, y, z } = this.#sumFor(player);
        const height = areaOf(viewport, screen).height / (screen.scale * zoom * pixelsPerUnit);
        stage.override(entity, { offset: { x: x * height, y: y * height }, turn: z });
      });
    }
  }

  /** A perspective camera turns, since a shift would leave what is far away standing still. */
  #shakeSolid(): void {
    for (const stage of this.#around.solids!.stages) {
      stage.world.each([Camera3, Transform3], (camera, { rotation }, entity) => {
        if (camera.picture.width > 0) return;
        const { x, y, z } = this.#sumFor(camera.player);
        const isFlat = camera.projection === 'orthographic';
        const angle = isFlat ? 0 : 2 * Math.tan(camera.fieldOfView / 2);
        const shift = Vec3.scale({ x, y, z: 0 }, isFlat ? camera.height : 0);
        stage.override(entity, {
          offset: Vec3.rotate(shift, rotation),
          turn: Quat.fromEuler(y * angle, -x * angle, z),
        });
      });
    }
  }
}

/** What `shakeCamera` needs. The cooker adds it to a game that imports that. */
export const shakeFeature: Feature<{ shakes: object[] }> = {
  name: 'shakeFeature',
  needs: [systemFeature],
  attach: (around) => new Shaker(around),
};

/** Shakes the cameras of both worlds, in 2D and in 3D. Shakes add up. Under reduced motion it does nothing. */
export function shakeCamera(frame: Pick<Frame, 'time'>, options: ShakeOptions = {}): void {
  const { strength = 0.02, seconds = 0.35, frequency = 30, turn = 0, player = -1 } = options;
  if (
    ![strength, seconds, frequency, turn].every((value) => value >= 0 && value < Infinity) ||
    strength > 1
  ) {
    const remedy =
      "Give finite numbers, 0 or more. The strength is a fraction of the picture's height, such as 0.02.";
    fail('shake-invalid', `A camera can't shake by ${JSON.stringify(options)}.`, remedy);
  }
  const shake: Shake = { strength, seconds, frequency, turn, player, start: frame.time };
  serviceOf(frame, shakeFeature).shakes.push(shake);
}
