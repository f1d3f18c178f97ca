import { CLUSTER, CODE, glyphText, SPACE, TAIL, WIDE } from './glyphs.ts';
import { BENEATH } from './style.ts';

/** A row of cells, or several end to end, with an array for each part of a cell. */
export class Cells {
  readonly glyphs: Int32Array;
  readonly inks: Int32Array;
  readonly papers: Int32Array;
  /** Meaningful only where the glyph is a CLUSTER. */
  readonly clusters: string[];

  constructor(count: number) {
    this.glyphs = new Int32Array(count).fill(SPACE);
    this.inks = new Int32Array(count);
    this.papers = new Int32Array(count);
    this.clusters = Array<string>(count).fill('');
  }

  /** Writes a glyph, and its tail if it is wide. What is left of a wide glyph that it half covers becomes a space. */
  set(at: number, glyph: number, cluster: string, ink: number, paper: number): void {
    const { glyphs, inks, papers } = this;
    this.split(at, glyph & WIDE ? at + 2 : at + 1);
    glyphs[at] = glyph;
    inks[at] = ink;
    if (paper !== BENEATH) papers[at] = paper;
    if ((glyph & CODE) === CLUSTER) this.clusters[at] = cluster;
    if (glyph & WIDE) {
      glyphs[at + 1] = TAIL;
      inks[at + 1] = ink;
      papers[at + 1] = papers[at]!;
    }
  }

  /** Writes one narrow code point over a range. */
  fill(from: number, to: number, glyph: number, ink: number, paper: number): void {
    this.split(from, to);
    this.glyphs.fill(glyph, from, to);
    this.inks.fill(ink, from, to);
    if (paper !== BENEATH) this.papers.fill(paper, from, to);
  }

  /** Blanks the outer half of any wide glyph that crosses an end of a range about to be written. */
  split(from: number, to: number): void {
    const { glyphs } = this;
    if (glyphs[from] === TAIL) glyphs[from - 1] = SPACE;
    if (glyphs[to - 1]! & WIDE) glyphs[to] = SPACE;
  }

  text(from: number, to: number): string {
    let text = '';
    for (let at = from; at < to; at++) text += glyphText(this.glyphs[at]!, this.clusters[at]!);
    return text;
  }
}
