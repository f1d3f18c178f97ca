import { Color } from '../../core/math/index.ts';
import type { ColorInit } from '../../core/schema/index.ts';
import { effectOf, type Effect, type EffectDefinition, type EffectOptions } from '../effects/index.ts';
import type { CompiledShader, Pipeline } from '../gpu/index.ts';
import { cover, OVER, uniforms } from '../post/index.ts';
import { colorOf } from '../render/index.ts';
import { widthScaleOf } from './width.ts';

/** The settings of `inkLines`. */
export interface InkLineSettings {
  /** It is unlit, and is exposed and tone-mapped with the scene. Default black. */
  readonly color: ColorInit;
  /** In pixels of a view that is 1,080 high. Default 2. */
  readonly width: number;
  /** In radians: the least bend that gets a line. At π only silhouettes do. Default 0.7. */
  readonly crease: number;
  /** In metres. Lines fade out between half of this and all of it. Default 200. */
  readonly distance: number;
}

function colorRemedy(value: unknown): string | false {
  const isColor =
    typeof value === 'string'
      ? /^#(?:[\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.test(value)
      : value instanceof Object && Object.values(value).every(Number.isFinite);
  return !isColor && "Give a colour, such as '#203'.";
}

const INK_LINES: EffectDefinition<InkLineSettings, CompiledShader> = {
  name: 'inkLines',
  order: 30,
  prepass: 'normals',
  settings: {
    color: { initial: '#000', check: colorRemedy },
    width: { initial: 2, range: [0, 16] },
    crease: { initial: 0.7, range: [0, 3.1416] },
    distance: { initial: 200, range: [0.01, 1e9] },
  },
  load: async (backend) =>
    (await (backend === 'webgl2' ? import('./ink-glsl.ts') : import('./ink-wgsl.ts'))).ink,
  create(tools, shader) {
    const { device, keep, settings } = tools;
    const finding = keep([shader], () =>
      device.createPipeline({ shader, fragmentEntry: 'find', colorFormats: ['r8unorm'] }),
    );
    function painting(): Pipeline {
      const { color, depth: depthFormat, sampleCount } = tools.formats;
      const state = { colorFormats: [color], depthFormat, sampleCount, blend: OVER };
      return keep([shader, sampleCount], () =>
        device.createPipeline({ shader, fragmentEntry: 'paint', ...state }),
      );
    }
    return {
      warm: painting,
      afterSolids({ graph, viewpoint: { projection }, width, height, prepass, drawOver }) {
        if (settings.width === 0) return;
        const { r, g, b, a } = Color.toLinear(colorOf(settings.color));
        const lens = [10, 11, 14, 15].map((at) => projection[at]!);
        const pixels = Math.max(settings.width * widthScaleOf(height), 1);
        const sizes = [2 / (projection[5]! * height), pixels, Math.cos(settings.crease), settings.distance];
        const ink = uniforms(tools, [INK_LINES], [r * a, g * a, b * a, a, ...lens, ...sizes]);
        const { depth, normals } = prepass();
        const edges = graph.create({ label: 'edges', format: 'r8unorm', width, height });
        graph.addPass({
          name: 'ink edges',
          reads: [depth, normals],
          colors: [{ target: edges }],
          draw: (pass) =>
            cover(tools, pass, finding, { ink, source: normals.texture, depths: depth.texture }),
        });
        drawOver('ink lines', [edges, depth], (pass) =>
          cover(tools, pass, painting(), { ink, source: edges.texture, depths: depth.texture }),
        );
      },
    };
  },
};

/** Draws lines along the silhouettes and creases of every solid mesh, as in a comic. */
export function inkLines(options: EffectOptions<InkLineSettings> = {}): Effect<InkLineSettings> {
  return effectOf(INK_LINES, options);
}
