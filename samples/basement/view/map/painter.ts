import { Color, sheetOf, Sprite, Text, Transform2, type Cell, type Entity } from 'tickwright';
import type { Frame } from 'tickwright/view';
import { content } from '#content';
import { INK } from '../look.ts';

/** A tile's side in the sheet. */
export const CELL_PIXELS = 48;
export const LAYER = {
  floor: 0,
  light: 1,
  cable: 2,
  thing: 3,
  lamp: 4,
  person: 5,
  mark: 6,
  words: 7,
} as const;

interface Look {
  readonly tint?: string;
  readonly opacity?: number;
  readonly scale?: number;
}

/** Draws sprites and words as they are asked for, with the entities that it drew last time. */
export class Painter {
  readonly #frame: Frame;
  readonly #sheet: ReturnType<typeof sheetOf>;
  readonly #sprites: Entity[] = [];
  readonly #texts: Entity[] = [];
  #spritesUsed = 0;
  #textsUsed = 0;

  constructor(frame: Frame) {
    this.#frame = frame;
    this.#sheet = sheetOf(frame, content.art.tiles);
  }

  /** What isn't drawn again is hidden. */
  repaint(draw: () => void): void {
    const [sprites, texts] = [this.#spritesUsed, this.#textsUsed];
    this.#spritesUsed = this.#textsUsed = 0;
    draw();
    for (const spare of this.#sprites.slice(this.#spritesUsed, sprites))
      this.#frame.write(spare, Sprite).visible = false;
    for (const spare of this.#texts.slice(this.#textsUsed, texts))
      this.#frame.write(spare, Text).visible = false;
  }

  tile(name: string, place: Cell, layer: number, look: Look = {}): void {
    const frame = this.#sheet.frame(name);
    this.#sprite(place, look, { image: content.art.tiles, frame, layer, blend: 'normal' });
  }

  /** A pool of light, `scale` cells across. */
  glow(place: Cell, look: Look): void {
    this.#sprite(place, look, { image: content.art.glow, frame: 0, layer: LAYER.light, blend: 'add' });
  }

  /** `scale` is the letters' size, in cells. */
  words(text: string, { column, row }: Cell, layer: number, { scale: size, ...look }: Required<Look>): void {
    const frame = this.#frame;
    const entity = (this.#texts[this.#textsUsed++] ??= frame.spawn(
      Transform2,
      Text({ weight: 700, outline: INK, outlineWidth: 0.12 }),
    ));
    Object.assign(frame.write(entity, Transform2), { x: column, y: -row });
    Object.assign(frame.write(entity, Text), { text, size, layer, color: colorOf(look), visible: true });
  }

  #sprite({ column, row }: Cell, look: Look, fields: Parameters<typeof Sprite>[0]): void {
    const frame = this.#frame;
    const { scale = 1 } = look;
    const entity = (this.#sprites[this.#spritesUsed++] ??= frame.spawn(Transform2, Sprite));
    Object.assign(frame.write(entity, Transform2), { x: column, y: -row, scaleX: scale, scaleY: scale });
    Object.assign(frame.write(entity, Sprite), fields, { tint: colorOf(look), visible: true });
  }
}

function colorOf({ tint = '#fff', opacity = 1 }: Look): Color {
  return { ...Color.parse(tint), a: opacity };
}
