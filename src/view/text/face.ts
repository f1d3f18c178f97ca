import type { FontEntry } from '../../core/assets/index.ts';
import {
  FIRST_BLOCK_SECTION,
  GLYPHS_PER_BLOCK,
  INDEX_SECTION,
  POINTS_OF_STEP,
  GLYPH_RECORD,
  OUTLINE_STEP,
  stepsPerUnit,
  TABLES_SECTION,
  type ColorLayer,
} from '../../core/formats/index.ts';
import type { Cell, GlyphImage } from './atlas.ts';
import { paintLayers } from './color-glyph.ts';
import { fieldOf } from './field.ts';
import { NumberReader, sectionOf } from './font-file.ts';
import type { Outline } from './outline.ts';

export type FontFacts = Omit<FontEntry, 'kind' | 'file'>;

/** Where glyphs come from. */
export interface GlyphSource {
  readonly facts: Pick<FontFacts, 'weight' | 'italic' | 'bitmap' | 'colored'>;
  /** Undefined for a blank. */
  draw(id: number, slanted: boolean): GlyphImage | undefined;
}

export class Glyph {
  readonly source: GlyphSource;
  readonly id: number;
  /** In ems. */
  readonly advance: number;
  /** Its face's `kerning` has a pair's at the first one's row plus the second one's column. */
  row = 0;
  column = 0;
  /** Null for a blank, and unset until it is first drawn. */
  upright: Cell | null | undefined = undefined;
  slanted: Cell | null | undefined = undefined;

  constructor(source: GlyphSource, id: number, advance: number) {
    this.source = source;
    this.id = id;
    this.advance = advance;
  }
}

/** How many unpacked blocks a face keeps. */
const KEPT_BLOCKS = 48;

/** A cooked font that has arrived. */
export class Face implements GlyphSource {
  readonly facts: FontFacts;
  readonly file: Uint8Array;
  /** In ems. Row 0 and column 0 are zero. */
  readonly kerning: Float32Array;
  readonly hasTables: boolean;
  readonly #ids = new Map<number, number>();
  readonly #advances: Int32Array;
  readonly #glyphs = new Map<number, Glyph>();
  readonly #blocks = new Map<number, Uint8Array[]>();

  constructor(facts: FontFacts, file: Uint8Array) {
    const index = new NumberReader(sectionOf(file, INDEX_SECTION));
    this.facts = facts;
    this.file = file;
    this.hasTables = index.next() === 1;
    this.#advances = Int32Array.from({ length: index.next() }, () => index.next());
    for (let left = index.next(), code = 0, id = 0; left > 0; left--)
      this.#ids.set((code += index.next()), (id += index.next()));
    const [rows, columns] = [index.next(), index.next()];
    this.kerning = Float32Array.from({ length: rows * columns }, () => index.next() / facts.unitsPerEm);
    while (!index.done) {
      const glyph = this.glyph(index.next());
      glyph.row = index.next() * columns;
      glyph.column = index.next();
    }
  }

  /** For the shaper. */
  get tables(): Uint8Array {
    return sectionOf(this.file, TABLES_SECTION);
  }

  has(code: number): boolean {
    return this.#ids.has(code);
  }

  /** A character that it lacks gets glyph 0, which marks the lack. */
  glyphOf(code: number): Glyph {
    return this.glyph(this.#ids.get(code) ?? 0);
  }

  glyph(id: number): Glyph {
    let glyph = this.#glyphs.get(id);
    if (!glyph)
      this.#glyphs.set(id, (glyph = new Glyph(this, id, (this.#advances[id] ?? 0) / this.facts.unitsPerEm)));
    return glyph;
  }

  draw(id: number, slanted: boolean): GlyphImage | undefined {
    const { unitsPerEm, bitmap } = this.facts;
    const record = this.#record(id);
    const kind = record.next();
    if (kind === GLYPH_RECORD.outline) return fieldOf(this.outline(id), slanted);
    if (kind === GLYPH_RECORD.layers) {
      const layers = JSON.parse(new TextDecoder().decode(record.bytes())) as ColorLayer[];
      return paintLayers(layers, (glyph) => this.outline(glyph), unitsPerEm);
    }
    const box = { left: record.next(), top: record.next(), width: record.next(), height: record.next() };
    const look = bitmap === 'nearest' ? 'pixels' : 'smooth';
    return { ...box, texelsPerEm: unitsPerEm, reach: 0, look, pixels: record.bytes() };
  }

  /** In ems, with Y up. */
  outline(id: number): Outline {
    const record = this.#record(id);
    const kind = record.next();
    if (kind === GLYPH_RECORD.picture) return [];
    if (kind === GLYPH_RECORD.layers) record.bytes();
    const grid = this.facts.unitsPerEm * stepsPerUnit(this.facts.unitsPerEm);
    const steps: number[][] = [];
    let flowing: number[] | undefined;
    for (let x = 0, y = 0; !record.done;) {
      const step = record.next();
      const points: number[] = [];
      for (let left: number = POINTS_OF_STEP[step]!; left > 0; left--)
        points.push((x += record.next()) / grid, (y += record.next()) / grid);
      flowing?.push((flowing[0]! + points[0]!) / 2, (flowing[1]! + points[1]!) / 2);
      flowing = step === OUTLINE_STEP.flow ? points : undefined;
      if (step === OUTLINE_STEP.move) steps.push([]);
      steps.push(points);
    }
    return steps;
  }

  #record(id: number): NumberReader {
    const blocks = this.#blocks;
    const index = Math.floor(id / GLYPHS_PER_BLOCK);
    if (id >= this.#advances.length) return new NumberReader(new Uint8Array(1));
    let records = blocks.get(index);
    if (!records) {
      const block = new NumberReader(sectionOf(this.file, FIRST_BLOCK_SECTION + index));
      for (records = []; !block.done;) records.push(block.bytes());
      if (blocks.size === KEPT_BLOCKS) blocks.delete(blocks.keys().next().value!);
      blocks.set(index, records);
    }
    return new NumberReader(records[id % GLYPHS_PER_BLOCK]!);
  }
}
