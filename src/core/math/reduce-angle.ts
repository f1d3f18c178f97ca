import { HALF_PI, HALF_PI_TAIL } from './constants.ts';
import { exponentOf, powerOfTwo, productError, sumError } from './float.ts';

/** The head and tail of the last reduced angle. Good until the next call of {@link reduceAngle}. */
export const reduced = /* @__PURE__ */ new Float64Array(2);

// π/2 as 33 + 33 + 53 bits: the first two can be multiplied exactly by a count below 2^20.
const HALF_PI_FIRST = 1.5707963267341256;
const HALF_PI_SECOND = 6.077100506303966e-11;
const HALF_PI_REST = 2.0222662487959506e-21;

const DIGIT = 0x1000000;
/** The fraction 2/π in base 2^24, far enough for the largest double. */
const TWO_OVER_PI_DIGITS = [
  0xa2f983, 0x6e4e44, 0x1529fc, 0x2757d1, 0xf534dd, 0xc0db62, 0x95993c, 0x439041, 0xfe5163, 0xabdebb,
  0xc561b7, 0x246e3a, 0x424dd2, 0xe00649, 0x2eea09, 0xd1921c, 0xfe1deb, 0x1cb129, 0xa73ee8, 0x8235f5,
  0x2ebb44, 0x84e99c, 0x7026b4, 0x5f7e41, 0x3991d6, 0x398353, 0x39f49c, 0x845f8b, 0xbdf928, 0x3b1ff8,
  0x97ffde, 0x05980f, 0xef2f11, 0x8b5a0a, 0x6d1f6d, 0x367ecf, 0x27cb09, 0xb74f46, 0x3f669e, 0x5fea2d,
  0x7527ba, 0xc7ebe5, 0xf17b3d, 0x0739f7, 0x8a5292, 0xea6bfb, 0x5fb11f, 0x8d5d08, 0x560330,
];

/**
 * Takes whole quarter turns off a positive, finite angle (Cody and Waite). Returns their count
 * modulo 4, and leaves the rest, within about ±π/4, in {@link reduced}.
 */
export function reduceAngle(x: number): number {
  if (x > 1.6e6) return reduceExactly(x);
  const quarters = Math.floor(x * 0.6366197723675814 + 0.5);
  const first = x - quarters * HALF_PI_FIRST;
  const second = -quarters * HALF_PI_SECOND;
  const sum = first + second;
  const rest = sumError(first, second, sum) - quarters * HALF_PI_REST;
  const head = sum + rest;
  // So much has cancelled that 119 bits of π/2 no longer fill a double.
  if (Math.abs(head) < x * 4e-18) return reduceExactly(x);
  reduced[0] = head;
  reduced[1] = sum - head + rest;
  return quarters & 3;
}

/** Long multiplication by 2/π that skips the digits worth only whole turns (Payne and Hanek). */
function reduceExactly(x: number): number {
  const place = Math.floor(exponentOf(x) / 24);
  let rest = x * powerOfTwo(-24 * place);
  const digit0 = Math.floor(rest);
  rest = (rest - digit0) * DIGIT;
  const digit1 = Math.floor(rest);
  rest = (rest - digit1) * DIGIT;
  const digit2 = Math.floor(rest);
  const digit3 = (rest - digit2) * DIGIT;

  let carry = 0;
  let head = 0;
  let tail = 0;
  for (let column = 7; ; column--) {
    const at = column + place - 1;
    const total =
      carry +
      digit0 * digitAt(at) +
      digit1 * digitAt(at - 1) +
      digit2 * digitAt(at - 2) +
      digit3 * digitAt(at - 3);
    if (column === 0) {
      const angle = head * HALF_PI;
      const error = productError(head, HALF_PI, angle) + head * HALF_PI_TAIL + tail * HALF_PI;
      reduced[0] = angle + error;
      reduced[1] = sumError(angle, error, angle + error);
      return total & 3;
    }
    // Carrying to the nearest gives signed digits, and so the nearest quarter turn without a borrow.
    carry = Math.floor(total / DIGIT + 0.5);
    const digit = total - carry * DIGIT;
    const sum = digit + head;
    tail = (tail + sumError(digit, head, sum)) / DIGIT;
    head = sum / DIGIT;
  }
}

function digitAt(index: number): number {
  return index < 0 ? 0 : TWO_OVER_PI_DIGITS[index]!;
}
