import { Vec3 } from '../../../../core/math/index.ts';
import { startMoving, subjectsOf } from './moving.ts';
import { AXIS_NAMES, type Axes } from './sight.ts';
import type { ViewportState } from './state.ts';

/** Each key's axis among those that `nudgeAxes` gives, and which way. */
const KEYS: Readonly<Record<string, readonly [axis: number, sign: number]>> = {
  ArrowRight: [0, 1],
  ArrowLeft: [0, -1],
  ArrowUp: [1, 1],
  ArrowDown: [1, -1],
  PageUp: [2, 1],
  PageDown: [2, -1],
};
/** In metres. */
const SOLID_STEP = 0.1;

/** The world's axes that best stand for right, up the screen, and the third. Over a floor, up the screen is along it. */
export function nudgeAxes([right, up, out]: Axes): Vec3[] {
  const nearest = (way: Readonly<Vec3>, among: readonly (keyof Vec3)[]): Vec3 => {
    const name = among.reduce((best, next) => (Math.abs(way[next]) > Math.abs(way[best]) ? next : best));
    return { ...Vec3.create(), [name]: Math.sign(way[name]) };
  };
  const first = nearest(right, ['x', 'z']);
  const isLevel = Math.abs(out.y) < 1e-6;
  const second = isLevel ? nearest(up, AXIS_NAMES) : nearest(up, [first.x ? 'z' : 'x']);
  return [first, second, isLevel ? Vec3.cross(second, first) : Vec3.create(0, 1, 0)];
}

/** Moves the selection by one step, or ten with Shift. Returns whether the key was one for that. */
export function nudge(state: ViewportState, { key, shiftKey }: KeyboardEvent, merge: string): boolean {
  const { sight, settings, steps } = state;
  const [axis, sign] = Object.hasOwn(KEYS, key) ? KEYS[key]! : [];
  const subjects = sign ? subjectsOf(state) : [];
  if (subjects.length === 0) return false;
  const plain = sight.dimensions === '2d' ? 1 / state.pixelsPerUnit : SOLID_STEP;
  const by = Vec3.scale(
    nudgeAxes(sight.axes)[axis!]!,
    sign! * (settings.snap ? steps.move : plain) * (shiftKey ? 10 : 1),
  );
  const batch = startMoving(state, subjects, merge).batchFor({ kind: 'move', by });
  if (batch) state.editor.apply(batch);
  return true;
}
