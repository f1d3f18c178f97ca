import { effectOf, type Effect, type EffectDefinition, type EffectOptions } from '../effects/index.ts';
import type { ColorFormat, CompiledShader } from '../gpu/index.ts';
import { addStep, lensOf, sizeAt, stepOf } from '../lens/index.ts';
import { uniforms } from '../post/index.ts';

/** The settings of `depthOfField`. */
export interface DepthOfFieldSettings {
  /** In metres along the camera's axis: where it is sharp. The default, 0, takes what is in the middle of the picture. */
  readonly focus: number;
  /** The metres before and behind the focus that are as sharp. Default 0. */
  readonly range: number;
  /** The width of the widest blur, as a share of the picture's height. Default 0.025. */
  readonly blur: number;
  /** The most that a disc of blur is made of. From 16 to 96 by tier. */
  readonly samples: number;
}

type Shaders = Readonly<
  Record<'composing' | 'gathering' | 'reaching' | 'shrinking' | 'softening', CompiledShader>
>;

/** Pixels along a side of a texel of the blurred picture. */
const STRIDE = 2;
/** As in circle.wesl. */
const TILE = 8;
/** In texels. No circle that small shows. */
const NO_BLUR = 0.25;

const FOCUS: EffectDefinition<DepthOfFieldSettings, Shaders> = {
  name: 'depthOfField',
  order: 50,
  settings: {
    focus: { initial: 0, range: [0, 1e9] },
    range: { initial: 0, range: [0, 1e9] },
    blur: { initial: 0.025, range: [0, 0.1] },
    samples: { initial: { low: 16, medium: 32, high: 48, ultra: 96 }, range: [8, 512], whole: true },
  },
  load: (backend) => (backend === 'webgl2' ? import('./shaders-glsl.ts') : import('./shaders-wgsl.ts')),
  create(tools, { composing, gathering, reaching, shrinking, softening }) {
    const { settings, format } = tools;
    const shrink = stepOf(tools, shrinking, 'focus shrinking', { colorFormats: [format, 'r8unorm'] });
    const reachers = ['within', 'around'].map((fragmentEntry) =>
      stepOf(tools, reaching, `focus reach ${fragmentEntry}`, { fragmentEntry, colorFormats: ['r8unorm'] }),
    );
    const gather = stepOf(tools, gathering, 'focus gathering', { colorFormats: [format, format] });
    const soften = stepOf(tools, softening, 'focus softening', { colorFormats: [format, format] });
    const compose = stepOf(tools, composing, 'focus composing', { colorFormats: [format] });
    return {
      afterScene(context) {
        const { color: scene, height, viewpoint } = context;
        const widest = (settings.blur * height) / 2 / STRIDE;
        if (widest <= NO_BLUR || viewpoint.pictureOf) return undefined;
        const target = (stride: number, given: ColorFormat = format) =>
          context.graph.create({ label: 'focus', format: given, ...sizeAt(context, stride) });
        const lens = lensOf(context, STRIDE);
        const focus = uniforms(tools, [FOCUS], [settings.focus, settings.range, widest, settings.samples]);
        const sceneDepth = context.depth();

        const [colors, circles] = [target(STRIDE), target(STRIDE, 'r8unorm')];
        addStep(context, shrink, { lens, focus }, { sceneDepth, scene }, colors, circles);
        let reaches = circles;
        for (const reach of reachers)
          reaches = addStep(
            context,
            reach,
            { focus },
            { circles: reaches },
            target(STRIDE * TILE, 'r8unorm'),
          );
        const coarse = { own: target(STRIDE), front: target(STRIDE) };
        addStep(context, gather, { focus }, { colors, circles, reaches }, coarse.own, coarse.front);
        const soft = { own: target(STRIDE), front: target(STRIDE) };
        addStep(context, soften, { focus }, { ...coarse, circles, reaches }, soft.own, soft.front);
        return addStep(context, compose, { lens, focus }, { sceneDepth, scene, ...soft }, target(1));
      },
    };
  },
};

/** Blurs what is nearer or farther than the focus, as a lens does. */
export function depthOfField(
  options: EffectOptions<DepthOfFieldSettings> = {},
): Effect<DepthOfFieldSettings> {
  return effectOf(FOCUS, options);
}
