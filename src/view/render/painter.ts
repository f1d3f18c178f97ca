import { USES_EFFECTS2 } from '#mode';
import {
  writeIfChanged,
  type BindGroup,
  type ColorAttachment,
  type Device,
  type GpuBuffer,
  type RenderPass,
  type Texture,
} from '../gpu/index.ts';
import type { Guest } from './guest.ts';
import { ImageGroups } from './image-groups.ts';
import { FORMAT, Pipelines } from './pipelines.ts';
import { BLOCK_FLOATS, REPLACE, type Plan } from './plan.ts';
import type { Sheet, Sheets } from './sheets.ts';
import type { RenderShaders } from './shaders.ts';
import { BLENDS_PER_SHADER, GUEST_KINDS } from './styles.ts';
import { TABLE_WIDTH, type Table } from './table.ts';

export type Tables = Readonly<Record<'styles' | 'instances' | 'details', Table>>;
export type Light = ColorAttachment['clear'];

interface Picture {
  readonly texture: Texture;
  readonly group: BindGroup;
}

interface Bindings {
  readonly resources: Readonly<Record<keyof Tables, Texture>>;
  readonly quads: BindGroup;
  readonly cover: BindGroup;
}

const CLEAR: Light = [0, 0, 0, 0];
const VERTICES_PER_QUAD = 6;

/** Carries out plans on one device. It owns every GPU object, so a new one is all that a loss calls for. */
export class Painter {
  readonly device: Device;
  readonly images: ImageGroups;
  /** In the last frame. */
  draws = 0;
  uploadedBytes = 0;
  /** One for each depth of groups. */
  readonly pictures: Picture[] = [];
  readonly #shaders: RenderShaders;
  readonly #tables: Tables;
  readonly #sheets: Sheets;
  readonly #pipelines: Pipelines;
  readonly #noSource: BindGroup;
  readonly #offset = new Uint32Array(1);
  #uniforms: GpuBuffer | undefined;
  #bindings: Bindings | undefined;

  constructor(device: Device, shaders: RenderShaders, tables: Tables, sheets: Sheets) {
    this.device = device;
    this.#shaders = shaders;
    this.#tables = tables;
    this.#sheets = sheets;
    this.#pipelines = new Pipelines(device, shaders);
    this.images = new ImageGroups(device, shaders.sprite.groups[1]!);
    this.#noSource = this.#sourceGroup(this.images.blank);
  }

  /** Draws a whole frame over `ground`, and presents it. */
  paint(plan: Plan, ground: Light, guests: readonly Guest[]): void {
    const { device } = this;
    const canvas = device.canvasTexture();
    const bindings = this.#upload(plan);
    const { width, height } = this.pictures[0]?.texture ?? canvas;
    if (width !== canvas.width || height !== canvas.height) this.#dropPictures();
    this.images.prepare(this.#sheets.fresh, (straight, target) => {
      const source = this.#sourceGroup(straight);
      const pass = this.#begin(target, CLEAR);
      this.#cover(pass, 'premultiply', REPLACE, 0, source);
      pass.end();
      source.destroy();
    });

    for (const guest of guests) guest.prepare(plan);
    this.draws = 0;
    let pass: RenderPass | undefined = ground && this.#begin(canvas, ground);
    for (let i = 0, depth = 0; i < plan.length; i++) {
      const step = plan.steps[i]!;
      const { action, area, material } = step;
      if (action === 'call' || action === 'open' || action === 'merge') {
        pass?.end();
        pass = undefined;
        if (action === 'merge') depth--;
        else {
          if (action === 'call') step.run!();
          else pass = this.#begin(this.#picture(depth++, canvas).texture, CLEAR);
          continue;
        }
      }
      if (area.width <= 0 || area.height <= 0) continue;
      this.draws++;
      pass ??= this.#begin(this.pictures[depth - 1]?.texture ?? canvas, undefined);
      pass.setViewport(area.left, area.top, area.width, area.height);
      if (action === 'fill' || action === 'merge') {
        this.#cover(
          pass,
          action,
          material,
          step.block,
          action === 'fill' ? this.#noSource : this.pictures[depth]!.group,
        );
        continue;
      }
      pass.setBindGroup(0, bindings.quads, this.#offsetOf(step.block));
      if (USES_EFFECTS2 && action === 'redraw') {
        step.redraw(pass, step);
        continue;
      }
      if (material < 0) {
        guests[Math.floor(~material / GUEST_KINDS)]!.draw(pass);
        continue;
      }
      const shader = this.#sheets.shader(Math.floor(material / BLENDS_PER_SHADER));
      pass.setPipeline(this.#pipelines.quads(material % BLENDS_PER_SHADER, shader));
      pass.setBindGroup(1, this.images.groupFor(step));
      pass.draw(step.count * VERTICES_PER_QUAD, 1, step.first * VERTICES_PER_QUAD);
    }
    pass?.end();
    device.present();
  }

  forget(sheet: Sheet): void {
    this.images.forget(sheet);
  }

  destroy(): void {
    this.#dropBindings();
    this.#dropPictures();
    for (const owned of [this.#uniforms, this.#noSource, this.images, this.#pipelines]) owned?.destroy();
    for (const table of Object.values(this.#tables)) table.release();
  }

  #upload({ uniforms, blocks }: Plan): Bindings {
    const { device } = this;
    const { styles, instances, details } = this.#tables;
    if (this.#uniforms?.size !== uniforms.byteLength) {
      this.#dropBindings();
      this.#uniforms?.destroy();
      this.#uniforms = device.createBuffer({ label: 'shots', usage: 'uniform', size: uniforms.byteLength });
    }
    const buffer = this.#uniforms;
    // The largest goes last: on WebGPU it becomes a command, which any later write would have to submit.
    this.uploadedBytes =
      writeIfChanged(device, buffer, uniforms, blocks * BLOCK_FLOATS) +
      styles.upload(device) +
      uploadUsed(details, device) +
      uploadUsed(instances, device);

    const bound = this.#bindings?.resources;
    if (
      bound?.styles !== styles.texture ||
      bound?.instances !== instances.texture ||
      bound?.details !== details.texture
    ) {
      this.#dropBindings();
      const tables = { styles: styles.texture!, instances: instances.texture!, details: details.texture! };
      const resources = { shot: buffer, color: buffer, ...tables };
      this.#bindings = {
        resources,
        quads: device.createBindGroup({ layout: this.#shaders.sprite.groups[0]!, resources }),
        cover: device.createBindGroup({ layout: this.#shaders.cover.groups[0]!, resources }),
      };
    }
    return this.#bindings!;
  }

  #begin(texture: Texture, clear: Light): RenderPass {
    return this.device.beginPass({ colors: [{ texture, clear }] });
  }

  #cover(
    pass: RenderPass,
    entry: 'fill' | 'merge' | 'premultiply',
    blend: number,
    block: number,
    source: BindGroup,
  ): void {
    pass.setPipeline(this.#pipelines.cover(entry, blend));
    pass.setBindGroup(0, this.#bindings!.cover, this.#offsetOf(block));
    pass.setBindGroup(1, source);
    pass.draw(3);
  }

  #offsetOf(block: number): Uint32Array {
    this.#offset[0] = block * BLOCK_FLOATS * 4;
    return this.#offset;
  }

  #picture(depth: number, { width, height }: Texture): Picture {
    if (depth === this.pictures.length) {
      const texture = this.device.createTexture({ label: 'group', format: FORMAT, width, height });
      this.pictures.push({ texture, group: this.#sourceGroup(texture) });
    }
    return this.pictures[depth]!;
  }

  #sourceGroup(source: Texture): BindGroup {
    return this.device.createBindGroup({ layout: this.#shaders.cover.groups[1]!, resources: { source } });
  }

  #dropPictures(): void {
    for (const { texture, group } of this.pictures.splice(0))
      for (const owned of [group, texture]) owned.destroy();
  }

  #dropBindings(): void {
    const { quads, cover } = this.#bindings ?? {};
    for (const owned of [quads, cover]) owned?.destroy();
    this.#bindings = undefined;
  }
}

/** A frame of a few layers would otherwise spend much of its time sending a row that is nearly all unused. */
function uploadUsed(table: Table, device: Device): number {
  return table.upload(device, Math.min(table.count, TABLE_WIDTH));
}
