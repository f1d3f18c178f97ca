import { BOX } from './probe.ts';

/** The widest axis is judged from about this many boxes. */
const SAMPLES = 16;

/** Orders a range of ids so that the boxes before `middle` have their centres before the rest's, along the axis that they spread most on. */
export function splitAt(
  ids: Int32Array,
  start: number,
  middle: number,
  end: number,
  boxes: Float64Array,
): void {
  const axis = spreadOn(ids, start, end, boxes, 1) > spreadOn(ids, start, end, boxes, 0) ? 1 : 0;
  // Hoare's selection.
  for (let low = start, high = end - 1; low < high;) {
    const pivot = centerOf(boxes, ids[middle]!, axis);
    let left = low;
    let right = high;
    while (left <= right) {
      while (centerOf(boxes, ids[left]!, axis) < pivot) left++;
      while (centerOf(boxes, ids[right]!, axis) > pivot) right--;
      if (left > right) break;
      const swapped = ids[left]!;
      ids[left++] = ids[right]!;
      ids[right--] = swapped;
    }
    if (right < middle) low = left;
    if (left > middle) high = right;
  }
}

function spreadOn(ids: Int32Array, start: number, end: number, boxes: Float64Array, axis: number): number {
  let least = Infinity;
  let most = -Infinity;
  // An odd step doesn't keep falling in one column of a grid of 2ⁿ.
  for (let i = start, step = Math.floor((end - start) / SAMPLES) | 1; i < end; i += step) {
    const center = centerOf(boxes, ids[i]!, axis);
    least = Math.min(least, center);
    most = Math.max(most, center);
  }
  return most - least;
}

/** Doubled. */
function centerOf(boxes: Float64Array, id: number, axis: number): number {
  return boxes[id * BOX + axis]! + boxes[id * BOX + axis + 2]!;
}
