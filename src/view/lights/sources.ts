import type { Log } from '../../core/log/index.ts';
import { DAYLIGHT } from '../../sim/appearance/index.ts';
import type { Places } from '../posing/index.ts';
import { Light } from './light.ts';
import { WorldLights, type LitWorld } from './world-lights.ts';

/** The sun included. */
export const MOST_DIRECTIONAL = 8;

const casts = (light: Light): boolean => light.castsShadows;

/** The lights of all the worlds that are drawn together. */
export class Sources {
  sun: Light | undefined;
  /** The other directional lights that shine. */
  fills: Light[] = [];
  /** These two include lights that are dark for now. */
  directionals: readonly Light[] = [];
  readonly lamps: Light[] = [];
  sunCasts = false;
  lampsCast = false;
  readonly #worlds = new Map<Places, WorldLights>();
  readonly #defaultSun = new Light();
  readonly #log: Log;
  #hasDefaultSun = false;

  constructor(log: Log) {
    this.#log = log;
    this.#defaultSun.set(
      { color: { r: 1, g: 1, b: 1, a: 1 }, intensity: DAYLIGHT, castShadows: true },
      undefined,
    );
  }

  collect(worlds: readonly LitWorld[], defaultSun: boolean): void {
    const known = this.#worlds;
    const { lamps } = this;
    let anyChanged = false;
    for (const [places, lights] of known) {
      if (worlds.some((lit) => lit.places === places)) continue;
      lights.stop();
      anyChanged = known.delete(places);
    }
    for (const lit of worlds) {
      if (!known.has(lit.places)) known.set(lit.places, new WorldLights(lit, this.#log));
      anyChanged = known.get(lit.places)!.update() || anyChanged;
    }
    if (anyChanged) {
      this.directionals = [...known.values()].flatMap(({ directionals }) => directionals);
      lamps.length = 0;
      for (const lights of known.values()) for (const lamp of lights.lamps) lamps.push(lamp);
      this.lampsCast = lamps.some(casts);
    }
    if (anyChanged || defaultSun !== this.#hasDefaultSun)
      this.#chooseSun(defaultSun && this.directionals.length === 0 ? [this.#defaultSun] : this.directionals);
    this.#hasDefaultSun = defaultSun;
  }

  stop(): void {
    for (const lights of this.#worlds.values()) lights.stop();
  }

  #chooseSun(lights: readonly Light[]): void {
    const shining = lights
      .filter(({ brightness }) => brightness > 0)
      .toSorted((a, b) => Number(b.castsShadows) - Number(a.castsShadows) || b.brightness - a.brightness);
    if (shining.length > MOST_DIRECTIONAL) {
      this.#log.warnOnce(`Only ${MOST_DIRECTIONAL} directional lights shine. Remove the others.`, {
        code: 'lights-directional-limit',
        count: shining.length,
      });
    }
    this.sunCasts = lights.some(casts);
    this.sun = shining[0];
    this.fills = shining.slice(1, MOST_DIRECTIONAL);
  }
}
