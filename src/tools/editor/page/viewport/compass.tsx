import type { VNode } from 'preact';
import { Vec3 } from '../../../../core/math/index.ts';
import { sideOf, type Side } from './camera.ts';
import { AXIS_COLORS, AXIS_NAMES, WORLD_AXES } from './sight.ts';
import type { ViewportState } from './state.ts';

/** In pixels. */
const RADIUS = 29;
/** For each axis, the side that it points to, and the opposite. */
const ENDS: readonly (readonly [Side, Side])[] = [
  ['right', 'left'],
  ['top', 'bottom'],
  ['front', 'back'],
];

/** Shows the world's axes as the camera sees them. A click on one looks along it. */
export function Compass({ state }: { state: ViewportState }): VNode {
  const { editor, sight, solid } = state;
  const ends = ENDS.flatMap((sides, axis) =>
    sides.map((side, isNegative) => {
      const [x, y, depth] = sight.axes.map((way) => Vec3.dot(way, WORLD_AXES[axis]!) * (isNegative ? -1 : 1));
      return {
        side,
        opposite: sides[1 - isNegative]!,
        axis,
        isNegative,
        x: x! * RADIUS,
        y: -y! * RADIUS,
        depth: depth!,
      };
    }),
  );
  return (
    <div class="viewport-compass" role="group" aria-label="Axis views">
      <svg viewBox="-42 -42 84 84" aria-hidden="true">
        {ends.map(
          ({ side, axis, isNegative, x, y }) =>
            !isNegative && <line key={side} x2={x} y2={y} stroke={AXIS_COLORS[axis]} />,
        )}
      </svg>
      {ends.map(({ side, opposite, axis, isNegative, x, y, depth }) => (
        <button
          key={side}
          type="button"
          class={isNegative ? 'negative' : undefined}
          aria-label={`Look from the ${side}`}
          title={`Look from the ${side}`}
          style={{
            '--axis': AXIS_COLORS[axis],
            translate: `${x}px ${y}px`,
            zIndex: Math.round(depth * 10) + 10,
          }}
          // The keys stay the viewport's.
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => editor.run(`viewport.${sideOf(solid) === side ? opposite : side}`)}
        >
          {!isNegative && AXIS_NAMES[axis]!.toUpperCase()}
        </button>
      ))}
    </div>
  );
}

/** Says how the camera looks. A click changes the projection, or in 2D goes back to 100%. */
export function CameraCaption({ state }: { state: ViewportState }): VNode {
  const { editor, flat, solid } = state;
  const isFlat = state.dimensions.value === '2d';
  const side = sideOf(solid);
  const projection = solid.projection === 'perspective' ? 'Perspective' : 'Orthographic';
  const zoom = Number(((100 * flat.scale) / state.pixelsPerUnit).toPrecision(3));
  return (
    <button
      type="button"
      class="viewport-caption"
      title={isFlat ? 'Zoom to 100% (0)' : 'Change the projection (5)'}
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => editor.run(isFlat ? 'viewport.actualSize' : 'viewport.orthographic')}
    >
      {isFlat ? `${zoom}%` : side ? `${projection}, ${side}` : projection}
    </button>
  );
}
