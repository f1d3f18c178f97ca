import { Runs, SlotSet } from '../../core/ecs/index.ts';
import type { Rect } from '../../core/spatial/index.ts';
import type { Shot } from '../cameras/index.ts';
import type { BindGroup, GroupLayout, Pipeline, RenderPass } from '../gpu/index.ts';
import { grown } from './arrays.ts';
import type { ImageGroups } from './image-groups.ts';
import { STYLE_MASK } from './instances.ts';
import type { Plan, Step } from './plan.ts';
import type { Renderer } from './renderer.ts';
import type { Sheet } from './sheets.ts';
import type { Stage } from './stage.ts';
import { GUEST_KINDS, SHAPE } from './styles.ts';

/** Neighbours in one shot's order that have one guest and one kind. */
export interface Batch {
  /** Its place among the frame's batches. */
  readonly index: number;
  readonly kind: number;
  /** Its instances, one for each entity, in drawing order. */
  readonly first: number;
  readonly count: number;
}

/** A feature's side of a `Guest`. */
export interface Drawer {
  /** Runs in every frame, once the order is known and before any pass, so it can upload. The batches last a frame. */
  prepare(batches: readonly Batch[]): void;
  /** The viewport and group 0 are set. The target is the canvas's format, with no depth. */
  draw(pass: RenderPass, batch: Batch, surfaces?: SurfaceTools): void;
  /** If it has them, 2D lights have it draw each batch once more, with `surfaces`. */
  readonly art?: Artwork;
}

/** Some images, by index, and their textures. */
export interface Artwork {
  readonly sheets: readonly (Sheet | undefined)[];
  readonly images: ImageGroups;
}

/** What a map draws its normals and glow with, in place of its colours. */
export interface SurfaceTools {
  pipelineOf(vertexEntry: string, ownLayout: GroupLayout): Pipeline;
  /** For group 1. A page is eight images that follow one another. */
  groupOf(art: Artwork, page: number): BindGroup;
}

/** Where an entity comes in the order. */
export interface Standing {
  readonly layer: number;
  readonly ySort: boolean;
  /** From 0 to 255. Only neighbours of one kind share a batch: give each pipeline or texture its own. */
  readonly kind: number;
}

/** What a guest shows of one stage. Arrays are indexed by slot. */
class Party {
  readonly shown = new SlotSet();
  readonly runs = new Runs();
  hasChanged = false;
  styles: Int32Array = new Int32Array(0);
  /** Without overrides. */
  layers: Int32Array = new Int32Array(0);
}

/**
 * Gives the entities that a feature draws their places among the sprites: by layer, y and group, under a `Hud`, culled,
 * picked, and for each camera. Where all else is equal they come after their world's sprites and shapes, in slot order.
 */
export class Guest {
  /** Group 0 of its pipelines, for the functions of guest.wesl. */
  readonly layout: GroupLayout;
  /** It has something for the HUD even if no entity has a `Hud`. */
  wantsHud = false;
  readonly drawer: Drawer;
  /** This frame's. */
  readonly batches: { -readonly [K in keyof Batch]: Batch[K] }[] = [];
  readonly #renderer: Renderer;
  readonly #index: number;
  readonly #parties: Party[] = [];
  /** By style. */
  #slots: Int32Array = new Int32Array(0);
  #drawn = 0;

  constructor(renderer: Renderer, drawer: Drawer) {
    this.layout = renderer.options.shaders.sprite.groups[0]!;
    this.#renderer = renderer;
    this.drawer = drawer;
    this.#index = renderer.guests.push(this) - 1;
  }

  /** Draws a living slot's entity from now on. `box`, which is picked, and `margin` hold all that it draws, in its own units. Call it again on a change. */
  show(stage: number, slot: number, standing: Standing, box: Readonly<Rect>, margin = 0): void {
    const { styles } = this.#renderer.wardrobe;
    const party = (this.#parties[stage] ??= new Party());
    if (slot >= party.styles.length) {
      party.styles = grown(party.styles, slot + 1);
      party.layers = grown(party.layers, slot + 1);
    }
    const style = (party.styles[slot] ||= styles.create(stage));
    if (!party.shown.has(slot)) {
      party.shown.add(slot);
      party.hasChanged = true;
      (this.#slots = grown(this.#slots, style + 1))[style] = slot;
    }
    party.layers[slot] = standing.layer;
    this.place(style, this.#renderer.stages[stage]!.world.entityAt(slot), standing);
    styles.setQuad(style, box.x, box.y, box.width, box.height, margin);
  }

  /** It must be called for an entity that has gone, before the next drawing. */
  hide(stage: number, slot: number): void {
    const party = this.#parties[stage];
    if (!party?.shown.has(slot)) return;
    party.shown.delete(slot);
    party.hasChanged = true;
  }

  /** Of one of a batch's instances. */
  slotAt(instance: number): number {
    return this.#slots[this.styleAt(instance)]!;
  }

  stageAt(instance: number): number {
    return this.#renderer.wardrobe.styles.stage[this.styleAt(instance)]!;
  }

  /** For the renderer, as are `prepare` and `draw`. */
  gather(index: number, shot: Shot): void {
    const party = this.#parties[index];
    if (!party) return;
    if (party.hasChanged) party.shown.runs(party.runs);
    party.hasChanged = false;
    const stage = this.#renderer.stages[index]!;
    const { bounds, length } = party.runs;
    for (let run = 0; run < length; run += 2)
      for (let slot = bounds[run]!, end = bounds[run + 1]!; slot < end; slot++)
        this.gatherSlot(stage, slot, party.styles[slot]!, party.layers[slot]!, shot);
  }

  prepare({ steps, length }: Plan): void {
    const { batches } = this;
    let index = 0;
    for (let i = 0; i < length; i++) {
      const { action, material, first, count }: Step = steps[i]!;
      if (action !== 'quads' || Math.floor(~material / GUEST_KINDS) !== this.#index) continue;
      const batch = (batches[index] ??= { index, kind: 0, first, count });
      batch.kind = ~material % GUEST_KINDS;
      batch.first = first;
      batch.count = count;
      index++;
    }
    batches.length = index;
    this.#drawn = 0;
    this.drawer.prepare(batches);
  }

  /** Draws the next batch. */
  draw(pass: RenderPass): void {
    this.drawer.draw(pass, this.batches[this.#drawn++]!);
  }

  protected styleAt(instance: number): number {
    return this.#renderer.instances.table.ints[instance * 4 + 3]! & STYLE_MASK;
  }

  protected place(style: number, entity: number, { layer, ySort, kind }: Standing): void {
    const material = ~(this.#index * GUEST_KINDS + kind);
    this.#renderer.wardrobe.styles.place(style, entity, layer, Number(ySort), SHAPE, material);
  }

  protected gatherSlot(stage: Stage, slot: number, style: number, layer: number, shot: Shot): void {
    const { instances, wardrobe } = this.#renderer;
    const { placements, overrides } = stage;
    placements.resolve(slot);
    if ((placements.onHud[slot] === 1) !== shot.hud) return;
    const override = overrides.size > 0 ? overrides.get(slot) : undefined;
    if (override?.visible === false) return;
    wardrobe.styles.layer[style] = override?.layer ?? layer;
    if (override?.layer !== undefined) wardrobe.styles.mayNeedSorting = true;
    instances.reserve(1);
    this.add(stage, slot, style, shot);
  }

  protected add(stage: Stage, slot: number, style: number, shot: Shot): void {
    stage.add(slot, style, false, shot, this.#renderer.instances);
  }
}
