import type { CompiledShader, RenderPass } from '../gpu/index.ts';
import { blendOf, colorOf, FORMAT, Guest, packColor, type Batch, type Renderer } from '../render/index.ts';
import type { Label, LabelPainter } from './labels.ts';
import { QuadSheet } from './quad-sheet.ts';
import type { Typesetter } from './typesetter.ts';

/** Draws labels among the sprites. */
export class FlatPainter implements LabelPainter {
  readonly sheet: QuadSheet;
  readonly #renderer: Renderer;
  readonly #shader: CompiledShader;
  readonly #guest: Guest;
  /** By stage, then slot. */
  readonly #labels: (Label | undefined)[][] = [[], []];
  /** By batch, in texels, with one more for the end. */
  readonly #starts: number[] = [];

  constructor(renderer: Renderer, typesetter: Typesetter, shader: CompiledShader) {
    this.sheet = new QuadSheet(typesetter);
    this.#renderer = renderer;
    this.#shader = shader;
    this.#guest = new Guest(renderer, this);
  }

  show(stage: number, slot: number, label: Label): void {
    const labels = this.#labels[stage]!;
    while (labels.length <= slot) labels.push(undefined);
    labels[slot] = label;
    this.#guest.show(stage, slot, label, label.box, label.overhang);
  }

  hide(stage: number, slot: number): void {
    const labels = this.#labels[stage]!;
    if (slot < labels.length) labels[slot] = undefined;
    this.#guest.hide(stage, slot);
  }

  prepare(batches: readonly Batch[]): void {
    const { sheet } = this;
    const guest = this.#guest;
    const { stages, device } = this.#renderer;
    sheet.restart();
    for (const { index, first, count } of batches) {
      this.#starts[index] = sheet.table.count;
      for (let instance = first; instance < first + count; instance++) {
        const stage = guest.stageAt(instance);
        const slot = guest.slotAt(instance);
        const { overrides } = stages[stage]!;
        const tint = overrides.size > 0 ? overrides.get(slot)?.tint : undefined;
        sheet.add(this.#labels[stage]![slot]!, instance, tint ? packColor(colorOf(tint)) : -1);
      }
    }
    this.#starts[batches.length] = sheet.table.count;
    if (sheet.table.count > 0) sheet.upload(device, this.#shader);
  }

  draw(pass: RenderPass, { index, kind }: Batch): void {
    const { sheet } = this;
    const shader = this.#shader;
    const first = this.#starts[index]!;
    const end = this.#starts[index + 1]!;
    if (first === end) return;
    let pipeline = sheet.pipelines.get(kind);
    if (!pipeline) {
      const groups = [this.#guest.layout, shader.groups[1]!];
      const descriptor = { label: 'text', shader, groups, blend: blendOf(kind) };
      sheet.pipelines.set(
        kind,
        (pipeline = this.#renderer.device.createPipeline({ ...descriptor, colorFormats: [FORMAT] })),
      );
    }
    sheet.draw(pass, pipeline, 1, first, end);
  }
}
