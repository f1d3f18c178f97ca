// The formulas of microfacets.wesl and sheen.wesl, so that a traced surface is the one that is drawn.
import { clamp, cos, exp, lerp, pow, sin, TAU, Vec3 } from '../math/index.ts';

const LOST = [
  [0.018, -0.104, 1.736, -1.801],
  [-0.24, 3.294, -9.68, 7.196],
  [-3.462, 26.293, -35.496, 12.265],
  [13.143, -57.877, 76.425, -31.656],
].flat();
const TILT = [
  [-0.009, -0.274, 0.68, -0.561],
  [2.559, -16.301, 22.609, -9.603],
  [28.484, -71.744, 60.536, -16.583],
  [-28.805, 87.105, -89.107, 30.565],
].flat();
const LEAST_ROUGHNESS = 0.045;
const LEAST_SHEEN_COSINE = 0.04;

export const saturate = (value: number): number => (value > 0 ? (value < 1 ? value : 1) : 0);

export function fifthPower(x: number): number {
  const square = x * x;
  return square * square * x;
}

/** One GGX layer, as the eye sees it. */
export class Gloss {
  /** Roughness squared. */
  alpha = 0.5;
  toEye = 0.5;
  /** One bounce off the facets reflects `ofF0` × F0 + `ofF90` × F90 of an even light. */
  ofF0 = 0.5;
  ofF90 = 0.5;

  set(roughness: number, toEye: number): void {
    const own = clamp(roughness, LEAST_ROUGHNESS, 1);
    const alpha = (this.alpha = own * own);
    const cosine = (this.toEye = clamp(toEye, 1e-4, 1));
    const hidden = alpha / (0.5 * cosine + alpha);
    let lost = 0;
    let tilt = 0;
    for (let row = 3; row >= 0; row--) {
      lost =
        hidden *
        (lost + LOST[row]! + alpha * (LOST[4 + row]! + alpha * (LOST[8 + row]! + alpha * LOST[12 + row]!)));
      tilt =
        hidden *
        (tilt + TILT[row]! + alpha * (TILT[4 + row]! + alpha * (TILT[8 + row]! + alpha * TILT[12 + row]!)));
    }
    this.ofF90 = fifthPower(saturate(1 - cosine + tilt)) * saturate(1 - lost);
    this.ofF0 = saturate(1 - lost) - this.ofF90;
  }

  /** What further bounces between facets multiply that by. */
  gain(f0: number, f90: number): number {
    return 1 / (1 - (1 - this.ofF0 - this.ofF90) * (f0 + (f90 - f0) / 21));
  }

  /** Distribution times visibility, times π. */
  lobe(toLight: number, toHalf: number): number {
    const masking = toLight * this.#stretched(this.toEye) + this.toEye * this.#stretched(toLight);
    return (0.5 * this.#facets(toHalf)) / masking;
  }

  /** The chance for each steradian, times π, that a reflection off `pickFacet` has this halfway vector. */
  density(toHalf: number): number {
    return (0.5 * this.#facets(toHalf)) / (this.toEye + this.#stretched(this.toEye));
  }

  /** The normal of a facet that the eye sees, by Dupuy and Benyoub's spherical caps (2023). */
  pickFacet(normal: Readonly<Vec3>, toEye: Readonly<Vec3>, first: number, second: number, out: Vec3): Vec3 {
    const { alpha } = this;
    Vec3.addScaled(Vec3.scale(toEye, alpha, stretched), normal, (1 - alpha) * this.toEye, stretched);
    Vec3.normalize(stretched, stretched);
    const height = 1 - first * (1 + Vec3.dot(stretched, normal));
    Vec3.add(about(normal, height, second, out), stretched, out);
    const along = Vec3.dot(out, normal);
    return Vec3.normalize(Vec3.addScaled(Vec3.scale(out, alpha, out), normal, (1 - alpha) * along, out), out);
  }

  #facets(toHalf: number): number {
    const width = this.alpha * this.alpha;
    const falloff = 1 - toHalf * toHalf + toHalf * toHalf * width;
    return width / (falloff * falloff);
  }

  #stretched(cosine: number): number {
    return Math.sqrt(cosine * cosine + (1 - cosine * cosine) * this.alpha * this.alpha);
  }
}

const stretched = /* @__PURE__ */ Vec3.create();

/** The unit vector that has the part `height` along an axis, and lies `turns` round it. */
export function about({ x, y, z }: Readonly<Vec3>, height: number, turns: number, out: Vec3): Vec3 {
  const radius = Math.sqrt(Math.max(1 - height * height, 0));
  const first = radius * cos(TAU * turns);
  const second = radius * sin(TAU * turns);
  // A basis with no special case: Duff and others (2017).
  const sign = z < 0 ? -1 : 1;
  const a = -1 / (sign + z);
  const b = x * y * a;
  out.x = first * (1 + sign * x * x * a) + second * b + height * x;
  out.y = first * sign * b + second * (sign + y * y * a) + height * y;
  out.z = -first * sign * x - second * y + height * z;
  return out;
}

function fibreCurve(cosine: number, alpha: number): number {
  const gloss = (1 - alpha) * (1 - alpha);
  const curve = 1 + lerp(3.82987, 3.32435, gloss) * pow(cosine, lerp(0.19823, 0.16801, gloss));
  return (
    lerp(21.5473, 25.3245, gloss) / curve -
    lerp(1.9776, 1.27393, gloss) * cosine -
    lerp(4.32054, 4.85967, gloss)
  );
}

function fibreMasking(cosine: number, alpha: number): number {
  const near = fibreCurve(Math.max(Math.min(cosine, 1 - cosine), 1e-5), alpha);
  return exp(cosine < 0.5 ? near : 2 * fibreCurve(0.5, alpha) - near);
}

/** Distribution times visibility, times π and the light's cosine. */
export function sheenLobe(roughness: number, toLight: number, toEye: number, toHalf: number): number {
  const alpha = roughness * roughness;
  const eye = Math.max(toEye, LEAST_SHEEN_COSINE);
  const fibres = (1 + 0.5 / alpha) * pow(Math.max(1 - toHalf * toHalf, 1e-6), 0.5 / alpha);
  const masking = 1 + fibreMasking(eye, alpha) + fibreMasking(toLight, alpha);
  return (fibres * saturate(toLight * 50)) / (4 * eye * masking);
}

export function sheenAlbedo(roughness: number, toEye: number): number {
  const eye = Math.max(toEye, LEAST_SHEEN_COSINE);
  const flat = -1.208 + 1.131 * roughness + 0.362 / roughness;
  const root = -0.606 - 0.687 * roughness - 0.875 / roughness;
  const square = 3.837 - 2.059 * roughness - 2.522 / roughness;
  return saturate(exp(Math.LN2 * (flat + root * Math.sqrt(eye) + square * eye * eye)));
}
