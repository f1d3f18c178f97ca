import type { FontEntry } from '../../../core/assets/index.ts';
import type { Pixels } from '../images/pixels.ts';
import type { ImportJob } from '../importer.ts';
import { emitBitmapFont, readPage, type BitmapSettings } from './font-bitmap.ts';
import { reading } from './reading.ts';

/** A line of the text form, or an element of the XML one. */
interface Statement {
  readonly tag: string;
  readonly values: Readonly<Record<string, string>>;
}

/** AngelCode's format, as text or XML. */
export function cookBmFont(job: ImportJob<BitmapSettings>): Promise<FontEntry> {
  return reading(job, 'font', async (bytes) => {
    const text = bytes.toString().trim();
    if (text.startsWith('BMF'))
      throw new Error("it is in BMFont's binary form, and only text and XML are read");
    const statements = text.startsWith('<') ? await readXml(text) : text.split(/\r\n?|\n/).map(readLine);
    const all = (wanted: string): Statement[] => statements.filter(({ tag }) => tag === wanted);
    const [common] = all('common');
    if (!common) throw new Error('it has no "common" line');
    if (common.values.packed === '1') throw new Error('its glyphs are packed into separate channels');
    if (all('distanceField').length > 0)
      throw new Error('it is a distance field, so use the font that it was made from');
    const pages = new Map<number, Pixels>();
    for (const page of all('page')) pages.set(whole(page, 'id'), await readPage(job, page.values.file ?? ''));
    const lineHeight = whole(common, 'lineHeight');
    if (lineHeight < 1) throw new Error('its lineHeight is not positive');
    const glyphs = all('char').map((char) => {
      const page = pages.get(whole(char, 'page', 0));
      if (!page) throw new Error(`character ${char.values.id} is on a page that it doesn't have`);
      const of = (name: string): number => whole(char, name);
      const box = { x: of('x'), y: of('y'), width: of('width'), height: of('height') };
      return {
        code: of('id'),
        page,
        ...box,
        left: of('xoffset'),
        top: of('yoffset'),
        advance: of('xadvance'),
      };
    });
    const [info = common] = all('info');
    return emitBitmapFont(job, {
      size: Math.abs(whole(info, 'size', 0)) || lineHeight,
      lineHeight,
      baseline: whole(common, 'base'),
      glyphs: glyphs.filter(({ code }) => code >= 0 && code <= 0x10ffff),
      kerning: all('kerning').map((pair) => [
        whole(pair, 'first'),
        whole(pair, 'second'),
        whole(pair, 'amount'),
      ]),
    });
  });
}

function readLine(line: string): Statement {
  const pairs = Array.from(line.matchAll(/\b(\w+)=(?:"([^"]*)"|(\S*))/g), ([, key, quoted, bare]) => [
    key,
    quoted ?? bare,
  ]);
  return { tag: line.trim().split(/\s/, 1)[0]!, values: Object.fromEntries(pairs) };
}

async function readXml(text: string): Promise<Statement[]> {
  const { parseXml, XmlElement } = await import('@rgrove/parse-xml');
  const statementsOf = (node: unknown): Statement[] =>
    node instanceof XmlElement
      ? [{ tag: node.name, values: node.attributes }, ...node.children.flatMap(statementsOf)]
      : [];
  return statementsOf(parseXml(text).root);
}

function whole({ tag, values }: Statement, name: string, usual?: number): number {
  const value = Math.round(values[name] ? Number(values[name]) : (usual ?? NaN));
  if (!(Math.abs(value) <= 0x10ffff)) throw new Error(`a "${tag}" has no usable ${name}`);
  return value;
}
