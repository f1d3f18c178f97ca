import type { EffectContext } from '../effects/index.ts';
import type { GpuBuffer, Pipeline } from '../gpu/index.ts';
import type { Target } from '../graph/index.ts';
import { addStep, sizeAt } from '../lens/index.ts';

/** A ray crosses the picture's shorter side in at least this many of the largest cells. Larger ones are seldom empty. */
const FEWEST_CELLS = 8;

/** The last level of a pyramid over that many texels. */
export function topLevelFor({ width, height }: { width: number; height: number }): number {
  return Math.max(Math.floor(Math.log2(Math.min(width, height) / FEWEST_CELLS)), 0);
}

/** Gives the spans of depth in ever larger cells, as span.wesl packs them. */
export function addPyramid(
  context: EffectContext,
  [base, halve]: readonly [Pipeline, Pipeline],
  lens: GpuBuffer,
  stride: number,
): Target {
  const { graph, device, keep } = context;
  const size = sizeAt(context, stride);
  const top = topLevelFor(size);
  const padded = (texels: number): number => Math.ceil(texels / 2 ** top) * 2 ** top;
  const [width, height] = [padded(size.width), padded(size.height)];
  const target = graph.create({
    label: 'depth pyramid',
    format: 'r32uint',
    width,
    height,
    mipLevels: top + 1,
  });
  addStep(context, base, { lens }, { sceneDepth: context.prepass().depth }, target);
  const layout = halve.descriptor.shader.groups[0]!;
  for (let level = 1; level <= top; level++)
    graph.addPass({
      name: halve.descriptor.label!,
      colors: [{ target, mipLevel: level }],
      draw(pass) {
        const below = { texture: target.texture, mipLevel: level - 1 };
        const group = keep([layout, below.texture, level], () =>
          device.createBindGroup({ layout, resources: { below } }),
        );
        pass.setPipeline(halve);
        pass.setBindGroup(0, group);
        pass.draw(3);
      },
    });
  return target;
}
