import {
  forEachCubeTexel,
  harmonicsOf,
  LEAST_SIDE,
  roughnessOfSide,
  floatToHalf,
  type CookedEnvironment,
} from '../../core/formats/index.ts';

const SIDE = 128;
/** Of a blurred profile, from −1 to 1. */
const STEPS = 128;
const SAMPLES = 96;
const GOLDEN_ANGLE = 2.399963;

/** A function of one part of a direction. */
type Profile = (part: number) => number;

/** Thickest at the horizon, and soon gone below it. */
const haze: Profile = (y) => (y > 0 ? (1 - y) ** 2 * Math.exp(-3 * y) : (1 + y) / (1 + (y * 18) ** 2));
const PROFILES: readonly Profile[] = [
  (y) => (y > 0 ? 1 - haze(y) : 0),
  (y) => (y < 0 ? 1 - haze(y) : 0),
  (y) => haze(y) ** 2,
  (x) => 0.12 + 0.88 * ((1 + x) / 2) ** 6,
];

let made: CookedEnvironment | undefined;

/**
 * Every sky is a mix of four lights: the zenith's, the horizon's, the ground's, and the glow toward a sun
 * at +X. This cube holds how much there is of each. Blurring is linear, so it serves every colour and
 * time of day, and a moving sun changes nothing but uniforms.
 */
export function skyCube(): CookedEnvironment {
  if (made) return made;
  const levels: Uint16Array[] = [];
  const last = new Float32Array(24 * LEAST_SIDE ** 2);
  for (let side = SIDE; side >= LEAST_SIDE; side /= 2) {
    const level = new Uint16Array(24 * side * side);
    const [above, below, low, sunward] = PROFILES.map((profile) =>
      tabulated(
        side === SIDE ? profile : blurred(profile, roughnessOfSide(side)),
        side === SIDE ? 8 * STEPS : STEPS,
      ),
    ) as [Profile, Profile, Profile, Profile];
    const put = (at: number, weight: number): void => {
      level[at] = floatToHalf(Math.max(weight, 0));
      if (side === LEAST_SIDE) last[at] = weight;
    };
    forEachCubeTexel(side, (x, y, _, texel) => {
      const zenith = above(y);
      const ground = below(y);
      put(4 * texel, zenith);
      put(4 * texel + 1, 1 - zenith - ground);
      put(4 * texel + 2, ground);
      put(4 * texel + 3, low(y) * sunward(x));
    });
    levels.push(level);
  }
  return (made = { side: SIDE, levels, irradiance: harmonicsOf(last) });
}

/** As a surface that faces the eye reflects it. What depends on one axis alone still does after that. */
function blurred(profile: Profile, roughness: number): Profile {
  const width = roughness ** 4;
  return (part) => {
    let sum = 0;
    let weights = 0;
    for (let sample = 0; sample < SAMPLES; sample++) {
      // Spread as GGX's reflections are, over those that leave the surface.
      const share = (sample + 0.5) / SAMPLES / (1 + width);
      const cosine = (1 - share - width * share) / (1 - share + width * share);
      const aside = Math.sqrt((1 - cosine * cosine) * (1 - part * part)) * Math.cos(sample * GOLDEN_ANGLE);
      sum += cosine * profile(cosine * part + aside);
      weights += cosine;
    }
    return sum / weights;
  };
}

function tabulated(profile: Profile, steps: number): Profile {
  const table = Float64Array.from({ length: steps + 1 }, (_, step) => profile((2 * step) / steps - 1));
  return (part) => {
    const at = ((part + 1) / 2) * steps;
    const step = Math.min(at | 0, steps - 1);
    return table[step]! + (table[step + 1]! - table[step]!) * (at - step);
  };
}
