import { Geometry, Material, Mesh, rules } from 'tickwright';
import { bounce, moving } from './bounce.ts';
import { COUNT, paint, paintOf, scattered, shape, shapeOf, SHAPES } from './workload.ts';

/** Exact for all but the darkest colours, which no paint is. */
const toSrgb = (linear: number): number => 1.055 * linear ** (1 / 2.4) - 0.055;

export default rules({
  start(tick) {
    const shapes = Array.from({ length: SHAPES }, (_, nth) => tick.spawn(Geometry(shape(nth))));
    for (const [serial, motion] of scattered(COUNT).entries()) {
      const { color, ...finish } = paint(paintOf(serial));
      const [r, g, b] = color.map(toSrgb);
      tick.spawn(
        ...moving(motion),
        Mesh({ geometry: shapes[shapeOf(serial)] }),
        Material({ color: { r, g, b }, ...finish }),
      );
    }
  },
  systems: [bounce],
});
