// Changes to an XML text that touch only what they must.

import { lineEndOf } from './map-file.ts';
import { ATTRIBUTE, type XmlElement } from './xml-elements.ts';

export interface Splice {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** Undefined takes an attribute away. */
export type Attributes = Readonly<Record<string, string | number | undefined>>;

const ESCAPES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

export function attributesText(attributes: Attributes): string {
  const escaped = (value: string | number): string =>
    // XML has no way to write a control character.
    String(value).replace(/[&<>"]|\p{Cc}/gu, (sign) => ESCAPES[sign] ?? ' ');
  return Object.entries(attributes)
    .map(([name, value]) => (value === undefined ? '' : ` ${name}="${escaped(value)}"`))
    .join('');
}

/** The text that elements were parsed from, with their offsets. */
export class XmlText {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }

  /** No two may overlap. */
  with(splices: readonly Splice[]): string {
    let done = 0;
    const parts = splices
      .toSorted((a, b) => a.start - b.start)
      .map(({ start, end, text }) => {
        const kept = this.source.slice(done, start);
        done = end;
        return kept + text;
      });
    return parts.join('') + this.source.slice(done);
  }

  /** Attributes that it has keep their places. */
  setAttributes(element: XmlElement, changes: Attributes): Splice {
    const { start, attributesEnd: end } = element;
    const fresh = Object.entries(changes).filter(([name]) => !(name in element.attributes));
    const text = this.source
      .slice(start, end)
      .replace(ATTRIBUTE, (written, name: string) =>
        Object.hasOwn(changes, name) && String(changes[name]) !== element.attributes[name]
          ? attributesText({ [name]: changes[name] })
          : written,
      );
    return { start, end, text: text + attributesText(Object.fromEntries(fresh)) };
  }

  /** What lies between its tags. */
  inside(element: XmlElement): Splice {
    const start = this.source.indexOf('>', element.attributesEnd) + 1;
    const end = Math.max(start, this.source.lastIndexOf('<', element.end - 1));
    return { start, end, text: this.source.slice(start, end) };
  }

  /** Puts lines beside an element, indented as it is. */
  beside(element: XmlElement, side: 'before' | 'after', lines: readonly string[]): Splice {
    const lead = this.leadOf(element);
    const at = side === 'before' ? element.start : element.end;
    return {
      start: at,
      end: at,
      text: side === 'before' ? lines.join(lead) + lead : lead + lines.join(lead),
    };
  }

  /** Takes its line too. */
  remove(element: XmlElement): Splice {
    return { start: this.source.slice(0, element.start).trimEnd().length, end: element.end, text: '' };
  }

  /** A line's end, and the indentation of this element. */
  leadOf({ start }: XmlElement): string {
    const line = this.source.slice(this.source.lastIndexOf('\n', start) + 1, start);
    return lineEndOf(this.source) + /^[ \t]*/.exec(line)![0];
  }
}
