import type { Entity } from '../../core/schema/index.ts';
import type { EffectHooks, EffectTools, PictureContext } from '../effects/index.ts';
import type { CompiledShader, Pipeline } from '../gpu/index.ts';
import type { Target } from '../graph/index.ts';
import { ChosenList, DEPTH_FORMAT, encode, PICK, PICK_FORMAT, type DrawList } from '../meshes/index.ts';
import { cover, DISPLAY_FORMAT, OVER, uniforms } from '../post/index.ts';
import { Table } from '../render/index.ts';
import { Wearers } from './wearers.ts';
import { widthScaleOf } from './width.ts';

const WORD_FORMAT = 'r32uint';
/** What rim.wesl's words can hold. */
const MOST_REACH = 127;

/** Draws outlined meshes alone, finds each pixel's distance from them, and paints those that are near. */
export class OutlinePasses implements EffectHooks {
  readonly #tools: EffectTools;
  readonly #wearers: Wearers;
  readonly #list: ChosenList;
  readonly #itemStyles = new Table('outlined items');
  readonly #pipelines: Readonly<Record<'seed' | 'spread' | 'paint', Pipeline>>;
  /** What the list was last filled for. */
  #choice: { readonly byStage: Wearers['byStage']; readonly layers: number } | undefined;

  constructor(tools: EffectTools, shader: CompiledShader) {
    const { device } = tools;
    this.#tools = tools;
    this.#wearers = new Wearers(tools.stages);
    this.#list = new ChosenList(tools.stock);
    this.#pipelines = {
      seed: device.createPipeline({ shader, fragmentEntry: 'seed', colorFormats: [WORD_FORMAT] }),
      spread: device.createPipeline({ shader, fragmentEntry: 'spread', colorFormats: [WORD_FORMAT] }),
      paint: device.createPipeline({
        shader,
        fragmentEntry: 'paint',
        colorFormats: [DISPLAY_FORMAT],
        blend: OVER,
      }),
    };
  }

  update(): void {
    this.#wearers.update();
  }

  afterToneMap(context: PictureContext): void {
    const { widest, styles } = this.#wearers;
    const list = widest > 0 && this.#fill(context);
    if (!list) return;
    const { graph, device, width, height } = context;
    for (const table of [styles, this.#itemStyles]) table.upload(device);
    const ids = graph.create({ label: 'outlined meshes', format: PICK_FORMAT, width, height });
    const own = graph.create({ label: 'outlined depth', format: DEPTH_FORMAT, width, height });
    const scene = context.depth();
    graph.addPass({
      name: 'outlined meshes',
      colors: [{ target: ids }],
      depth: { target: own },
      draw: (pass) => encode(pass, this.#tools.stock, list, PICK),
    });

    const scale = widthScaleOf(height);
    const rim = uniforms(
      context,
      [this],
      [scale, Math.min(Math.ceil(Math.max(widest * scale, 1)), MOST_REACH)],
    );
    const tables = { rim, styles: styles.texture, itemStyles: this.#itemStyles.texture };
    const add = (step: 'seed' | 'spread' | 'paint', source: Target, given?: Target): Target => {
      const target = given ?? graph.create({ label: 'outline', format: WORD_FORMAT, width, height });
      graph.addPass({
        name: `outline ${step}`,
        reads: [source, own, scene],
        colors: [{ target }],
        draw: (pass) => {
          const textures = { source: source.texture, ownDepth: own.texture, sceneDepth: scene.texture };
          cover(context, pass, this.#pipelines[step], { ...tables, ...textures });
        },
      });
      return target;
    };
    add('paint', add('spread', add('seed', ids)), context.color);
  }

  dispose(): void {
    for (const owned of [this.#wearers, this.#list, ...Object.values(this.#pipelines)]) owned.destroy();
    this.#itemStyles.release();
  }

  #fill({ viewpoint }: PictureContext): DrawList | undefined {
    const { items, batches } = this.#tools.stock;
    const { byStage } = this.#wearers;
    const { layers } = viewpoint;
    const table = this.#itemStyles;
    if (this.#choice?.byStage !== byStage || this.#choice.layers !== layers)
      this.#choice = { byStage, layers };
    table.count = 0;
    table.reserve(Math.ceil(items.end / 4));
    table.count = Math.ceil(items.end / 4);
    return this.#list.fill(viewpoint, this.#choice, (item) => {
      const style = byStage[batches.byId[items.batch[item]!]!.stage]!.get(items.entity[item] as Entity);
      if (style === undefined || (items.layers[item]! & layers) === 0) return false;
      table.ints[item] = style;
      table.touch(item >> 2, (item >> 2) + 1);
      return true;
    });
  }
}
