import { Sprite, SpriteShader, Transform2, type Color, type Entity } from 'tickwright';
import { content } from '#content';
import { cellsOf, type Kind, type Placement } from '../../rules/pieces.ts';
import type { App } from '../app.ts';
import { GLASS } from '../../shared/palette.ts';
import { LAYER } from './layers.ts';

export interface Finish {
  readonly color?: Color | undefined;
  readonly size?: number;
  readonly opacity?: number;
  readonly white?: number;
  readonly hollow?: boolean;
}

/** The bits that the shader takes, from a test of whether the cell so many across and up is of the same piece. */
export const linksOf = (joins: (across: number, up: number) => boolean): number =>
  (joins(1, 0) ? 1 : 0) | (joins(-1, 0) ? 2 : 0) | (joins(0, -1) ? 4 : 0) | (joins(0, 1) ? 8 : 0);

/** Draws cells afresh in each frame, with a pool of sprites. So a loaded save needs no code to show it. */
export class Glass {
  readonly #app: App;
  readonly #sprites: Entity[] = [];
  #used = 0;

  constructor(app: App) {
    this.#app = app;
  }

  /** `x` and `y` are its middle. */
  cell(kind: Kind, x: number, y: number, links: number, finish: Finish): void {
    const { frame, layout } = this.#app;
    const { color = GLASS[kind], size = 1, opacity = 1, white = 0, hollow = false } = finish;
    const entity = (this.#sprites[this.#used++] ??= frame.spawn(
      Transform2,
      Sprite({ image: content.blank, layer: LAYER.glass }),
      SpriteShader({ shader: content.shaders.glass }),
    ));
    Object.assign(frame.write(entity, Transform2), { x, y, scaleX: size, scaleY: size });
    Object.assign(frame.write(entity, Sprite), { visible: true, tint: { ...color, a: opacity } });
    frame.write(entity, SpriteShader).params = {
      x: links,
      y: white,
      z: +hollow,
      w: 0.8 / (layout.cell * size),
    };
  }

  /** Its place is its pivot's middle, and need not be whole. */
  piece({ kind, x, y, turns }: Placement, finish: Finish = {}): void {
    const { size = 1 } = finish;
    const cells = cellsOf({ kind, x: 0, y: 0, turns });
    for (const [cellX, cellY] of cells) {
      const links = linksOf((across, up) => cells.some(([x, y]) => x === cellX + across && y === cellY + up));
      this.cell(kind, x + cellX * size, y + cellY * size, links, finish);
    }
  }

  /** A piece lying flat, with its outline centred on a point. */
  preview(kind: Kind, x: number, y: number, finish: Finish & { readonly size: number }): void {
    const across = kind === 'I' || kind === 'O' ? 0.5 : 0;
    const up = kind === 'I' ? 0 : 0.5;
    this.piece({ kind, x: x - across * finish.size, y: y - up * finish.size, turns: 0 }, finish);
  }

  /** Hides the sprites that this frame didn't use. */
  finish(): void {
    const { frame } = this.#app;
    for (const spare of this.#sprites.slice(this.#used))
      if (frame.get(spare, Sprite).visible) frame.write(spare, Sprite).visible = false;
    this.#used = 0;
  }
}
