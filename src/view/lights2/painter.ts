import type { Area } from '../cameras/index.ts';
import type {
  BindGroup,
  Blend,
  CompiledShader,
  Pipeline,
  PipelineDescriptor,
  RenderPass,
  Texture,
} from '../gpu/index.ts';
import { sceneFormat, type PassTools } from '../post/index.ts';
import { blendOf, FORMAT } from '../render/index.ts';
import type { Lamps } from './lamps.ts';
import type { LightShaders } from './shaders.ts';

const VERTICES_PER_QUAD = 6;
const ALPHA_ALONE = 8;

const both = (operation: 'max' | 'reverse-subtract'): Blend => {
  const component = { srcFactor: 'one', dstFactor: 'one', operation } as const;
  return { color: component, alpha: component };
};

/** Shadows take from the alpha. A lamp's light is then added times what is left, and sets the alpha to 1 again. */
const STEPS = {
  shadow: {
    vertexEntry: 'behind',
    fragmentEntry: 'hide',
    blend: both('reverse-subtract'),
    colorMask: ALPHA_ALONE,
  },
  floor: { vertexEntry: 'lamp', fragmentEntry: 'nothing', blend: both('max'), colorMask: ALPHA_ALONE },
  shine: {
    vertexEntry: 'lamp',
    fragmentEntry: 'shine',
    blend: {
      color: { srcFactor: 'dst-alpha', dstFactor: 'one' },
      alpha: { srcFactor: 'one', dstFactor: 'zero' },
    },
  },
} satisfies Record<string, Partial<PipelineDescriptor>>;

/** One camera's lit layers. */
export interface LitPicture {
  readonly area: Area;
  readonly colors: Texture;
  /** Without them all is flat. */
  readonly surfaces: Texture | undefined;
  /** As it is stored. */
  readonly ambient: readonly [red: number, green: number, blue: number];
}

/** Draws 2D lights and their shadows in one pass, and the lit layers on the canvas in another. */
export class LightPainter {
  /** The light that a stored 1 stands for. Eight bits end at 1, so they hold a quarter of it. */
  readonly fullScale: number;
  readonly #tools: Pick<PassTools, 'device' | 'keep'>;
  readonly #shaders: LightShaders;

  constructor(tools: Pick<PassTools, 'device' | 'keep'>, shaders: LightShaders) {
    this.fullScale = tools.device.capabilities.floatTargets ? 1 : 4;
    this.#tools = tools;
    this.#shaders = shaders;
  }

  /** Now, and not in the frame of the first light. */
  warm(): void {
    for (const step of ['shadow', 'floor', 'shine', 'compose'] as const) this.#pipeline(step, false);
  }

  draw(lamps: Lamps, { area, colors, surfaces, ambient }: LitPicture): void {
    const { device, keep } = this.#tools;
    const { light, compose } = this.#shaders;
    const { table } = lamps;
    const { width, height } = colors;
    const lights = keep([this, width, height], () =>
      device.createTexture({ label: '2D lights', format: sceneFormat(device), width, height }),
    );
    table.touch(0, table.count);
    table.upload(device);
    const resources = { records: table.texture!, surfaces: surfaces ?? colors, colors, lights };

    let pass = device.beginPass({
      label: '2D lights',
      colors: [{ texture: lights, clear: [...ambient, 1] }],
    });
    pass.setBindGroup(0, this.#group(light, resources));
    this.#drawLamps(pass, lamps, area, surfaces !== undefined);
    pass.end();

    pass = device.beginPass({ label: 'lit layers', colors: [{ texture: device.canvasTexture() }] });
    pass.setViewport(area.left, area.top, area.width, area.height);
    pass.setPipeline(this.#pipeline('compose', surfaces !== undefined));
    pass.setBindGroup(0, this.#group(compose, resources));
    pass.draw(3);
    pass.end();
  }

  /** Lamps that nothing shades share the draw of the one before them. */
  #drawLamps(pass: RenderPass, { all, count }: Lamps, area: Area, hasSurfaces: boolean): void {
    const shadow = this.#pipeline('shadow', false);
    const floor = this.#pipeline('floor', false);
    const shine = this.#pipeline('shine', hasSurfaces);
    for (let first = 0, end = 0; first < count; first = end) {
      const { box, firstEdge, edgeCount } = all[first]!;
      if (edgeCount > 0) {
        pass.setScissor(box.x, box.y, box.width, box.height);
        pass.setPipeline(shadow);
        pass.draw(edgeCount * VERTICES_PER_QUAD, 1, firstEdge * VERTICES_PER_QUAD, first);
        if (this.fullScale === 1) {
          pass.setPipeline(floor);
          pass.draw(VERTICES_PER_QUAD, 1, first * VERTICES_PER_QUAD);
        }
        pass.setScissor(area.left, area.top, area.width, area.height);
      }
      while (++end < count && all[end]!.edgeCount === 0);
      pass.setPipeline(shine);
      pass.draw((end - first) * VERTICES_PER_QUAD, 1, first * VERTICES_PER_QUAD);
    }
  }

  #pipeline(step: keyof typeof STEPS | 'compose', HAS_SURFACES: boolean): Pipeline {
    const { device, keep } = this.#tools;
    const { light, compose } = this.#shaders;
    return keep([step, HAS_SURFACES], () =>
      device.createPipeline({
        label: `2D lights: ${step}`,
        constants: { HAS_SURFACES },
        ...(step === 'compose'
          ? { shader: compose, colorFormats: [FORMAT], blend: blendOf(0) }
          : { shader: light, colorFormats: [sceneFormat(device)], ...STEPS[step] }),
      }),
    );
  }

  #group(shader: CompiledShader, resources: Readonly<Record<string, Texture>>): BindGroup {
    const { device, keep } = this.#tools;
    const layout = shader.groups[0]!;
    return keep([layout, ...Object.values(resources)], () => device.createBindGroup({ layout, resources }));
  }
}
