import type { CompiledShader, Device, Pipeline } from '../gpu/index.ts';
import type { FrameGraph, Target } from '../graph/index.ts';
import { cover, OVER, uniforms } from './cover.ts';
import type { PassTools } from './game-pass.ts';

/** The chain ends with the first picture whose shorter side is below this, so a glow's reach follows the picture's size. */
const SMALLEST_SIDE = 16;

export const BLOOM_STEPS = ['pick', 'shrink', 'grow'] as const;
type Step = (typeof BLOOM_STEPS)[number];

/** Where nothing can be brighter than white, white has to glow. */
export function bloomThreshold({ capabilities }: Device): number {
  return capabilities.floatTargets ? 1 : 0.7;
}

export function bloomPipeline(
  { device, format, keep }: PassTools,
  shader: CompiledShader,
  step: Step,
): Pipeline {
  return keep([shader, step], () =>
    device.createPipeline({
      shader,
      fragmentEntry: step,
      colorFormats: [format],
      blend: step === 'grow' ? OVER : undefined,
      constants: { THRESHOLD: bloomThreshold(device) },
    }),
  );
}

/** Gives the glow at half the scene's size, already exposed. */
export function addBloom(
  graph: FrameGraph,
  tools: PassTools,
  shader: CompiledShader,
  scene: Target,
  exposed: number,
): Target {
  const exposure = uniforms(tools, [shader], [exposed]);
  function add(step: Step, source: Target, target: Target): void {
    const pipeline = bloomPipeline(tools, shader, step);
    graph.addPass({
      name: `bloom ${step}`,
      reads: [source],
      colors: [{ target }],
      draw: (pass) => cover(tools, pass, pipeline, { exposure, source: source.texture }),
    });
  }

  const chain: Target[] = [];
  let last = scene;
  do {
    const [width, height] = [Math.ceil(last.width / 2), Math.ceil(last.height / 2)];
    const next = graph.create({ label: 'bloom', format: tools.format, width, height });
    add(last === scene ? 'pick' : 'shrink', last, next);
    chain.push((last = next));
  } while (Math.min(last.width, last.height) >= SMALLEST_SIDE);
  return chain.reduceRight((smaller, larger) => {
    add('grow', smaller, larger);
    return larger;
  });
}
