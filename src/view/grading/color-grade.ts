import type { AssetHandle } from '../../core/assets/index.ts';
import { effectOf, type Effect, type EffectDefinition, type EffectOptions } from '../effects/index.ts';
import type { CompiledShader, Texture } from '../gpu/index.ts';
import { Supplies } from '../materials/index.ts';
import { cover, DISPLAY_FORMAT, uniforms, type PassTools } from '../post/index.ts';
import type { LoadedImage } from '../render/index.ts';

/** The settings of `colorGrade`. */
export interface ColorGradeSettings {
  /** A `.cube` file, or an image of square tiles. Without one, colours stay as they are. */
  readonly lut: AssetHandle<'image'> | null;
  /** What `lut` is mixed with while `strength` is below 1. By default, the picture as it is. */
  readonly from: AssetHandle<'image'> | null;
  /** From 0 to 1. Default 1. */
  readonly strength: number;
}

function lutRemedy(value: unknown): string | false {
  const isImage = value === null || (value as Partial<AssetHandle>).kind === 'image';
  return !isImage && 'Give a .cube file or an image from content, or null.';
}

const COLOR_GRADE: EffectDefinition<ColorGradeSettings, CompiledShader> = {
  name: 'colorGrade',
  flat: true,
  settings: {
    lut: { initial: null, check: lutRemedy },
    from: { initial: null, check: lutRemedy },
    strength: { initial: 1, range: [0, 1] },
  },
  load: async (backend) =>
    (await (backend === 'webgl2' ? import('./shaders-glsl.ts') : import('./shaders-wgsl.ts'))).grade,
  create(tools, shader) {
    const { device, keep, settings } = tools;
    const supplies = new Supplies(tools.assets, tools.log);
    const pipeline = keep([shader], () => device.createPipeline({ shader, colorFormats: [DISPLAY_FORMAT] }));
    return {
      afterToneMap({ graph, color }) {
        const { strength } = settings;
        const to = strength > 0 ? lutOf(tools, supplies, settings.lut) : undefined;
        const from = strength < 1 ? lutOf(tools, supplies, settings.from) : undefined;
        const either = to ?? from;
        if (!either) return undefined;
        const grade = uniforms(tools, [COLOR_GRADE], [pointsOf(from), pointsOf(to), strength]);
        const { format, width, height } = color;
        const target = graph.create({ label: 'graded', format, width, height });
        const resources = { grade, fromLut: from ?? either, toLut: either };
        graph.addPass({
          name: 'colour grade',
          reads: [color],
          colors: [{ target }],
          draw: (pass) => cover(tools, pass, pipeline, { ...resources, source: color.texture }),
        });
        return target;
      },
    };
  },
};

/** Along each axis of a LUT of this size, or 0 if its tiles can't make a cube. */
function pointsOf(image: { readonly width: number; readonly height: number } | undefined): number {
  if (!image) return 0;
  const { width, height } = image;
  const points = Math.round(Math.cbrt(width * height));
  return points > 1 && points ** 3 === width * height && width % points === 0 && height % points === 0
    ? points
    : 0;
}

function lutOf(
  { device, keep }: PassTools,
  supplies: Supplies,
  handle: AssetHandle | null,
): Texture | undefined {
  const image = handle && supplies.get<LoadedImage>(handle);
  if (!image) return undefined;
  const { width, height } = image.entry;
  const isTooLarge = Math.max(width, height) > device.limits.textureSize;
  if (isTooLarge || pointsOf(image.entry) === 0) {
    const remedy = isTooLarge
      ? `This device takes ${device.limits.textureSize} pixels a side, so lay its tiles out in several rows.`
      : 'Give it N tiles of N×N pixels, as in 1024×32 or 512×512.';
    supplies.warn('lut-invalid', `The LUT "${handle.name}" is ${width}×${height}, and is left out.`, remedy);
    return undefined;
  }
  return keep([COLOR_GRADE, handle], () => {
    const texture = device.createTexture({ label: handle.name, format: 'rgba8unorm', width, height });
    device.writeTexture(texture, image.pixels);
    return texture;
  });
}

/** Changes the finished picture's colours by a look-up table. It serves `view3` and `postProcess2`. */
export function colorGrade(options: EffectOptions<ColorGradeSettings> = {}): Effect<ColorGradeSettings> {
  return effectOf(COLOR_GRADE, options);
}
