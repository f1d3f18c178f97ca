import type { TextLayout } from '../text/index.ts';
import type { Pair } from './flex.ts';
import type { Heritage, UiNode } from './node.ts';
import type { Resolved } from './props.ts';
import { sidesOf } from './style.ts';

/** Keeps a line that was measured to fit from wrapping when it is given that width. */
const SLACK = 0.01;
/** Scripts from CJK upwards can break between any two characters. */
const WORD = /[^\s\u2e80-\uffff]+/g;

/** A node's text, set once with no limit and once at the width that it was last asked for. */
export class Lettering {
  readonly #node: UiNode;
  #setFor: [Heritage, Resolved['text'], Resolved['maxLines']] | undefined;
  #natural: TextLayout | undefined;
  #wrapped: TextLayout | undefined;
  #wrappedAt = NaN;

  constructor(node: UiNode) {
    this.#node = node;
  }

  get natural(): TextLayout {
    const { heritage, props } = this.#node;
    const was = this.#setFor;
    if (was?.[0] !== heritage || was[1] !== props.text || was[2] !== props.maxLines) {
      this.#setFor = [heritage, props.text, props.maxLines];
      this.#natural = this.#set(undefined, this.#natural);
      this.#wrappedAt = NaN;
    }
    return this.#natural!;
  }

  measure(room: number): Pair {
    const { width, height } = this.#within(room);
    return [width, height];
  }

  widestWord(): number {
    const { natural } = this;
    const edge = (index: number) => natural.caretAt(index).x;
    let widest = 0;
    for (const { 0: word, index } of natural.text.matchAll(WORD))
      widest = Math.max(widest, Math.abs(edge(index + word.length) - edge(index)));
    return widest;
  }

  /** As it is drawn, from the node's top left. */
  placed(): { layout: TextLayout; x: number; y: number } {
    const { width, height, props } = this.#node;
    const [top, right, bottom, left] = sidesOf(props.padding);
    const room = width - left - right;
    const layout = this.#within(room);
    const spare = layout === this.#natural ? room - layout.width : 0;
    const x = (this.#node.rtl ? right : left) + spare * this.#share();
    return { layout, x, y: top + Math.max(0, height - top - bottom - layout.height) / 2 };
  }

  #within(room: number): TextLayout {
    const { natural } = this;
    if (natural.width <= room + SLACK || this.#node.behavior.unwrapped) return natural;
    if (room !== this.#wrappedAt) this.#wrapped = this.#set(room + SLACK, this.#wrapped);
    this.#wrappedAt = room;
    return this.#wrapped!;
  }

  /** How much of the spare room lies to the left. */
  #share(): number {
    const { heritage, rtl } = this.#node;
    return heritage.textAlign === 'center' ? 0.5 : +(rtl !== (heritage.textAlign === 'end'));
  }

  #set(width: number | undefined, reuse: TextLayout | undefined): TextLayout {
    const { heritage, props, layer } = this.#node;
    const { theme, font, size, bold, outline, lineHeight, letterSpacing, color = 'text' } = heritage;
    const { text = '', maxLines } = props;
    const { ui } = layer!;
    const align = (['left', 'center', 'right'] as const)[this.#share() * 2];
    return ui.typesetter.layout(
      typeof text === 'object' && text ? text : `${text ?? ''}`,
      {
        font,
        size,
        outline,
        lineHeight,
        letterSpacing,
        align,
        weight: bold ? 700 : undefined,
        color: ui.colorOf(color, theme),
      },
      { width, maxLines, ellipsis: maxLines !== undefined },
      reuse,
    );
  }
}
