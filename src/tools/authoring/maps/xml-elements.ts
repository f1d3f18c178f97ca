// The cooker's XML parser is no ES module, so a page can't import it. The cooker has judged the file, and
// all that is needed here is where its elements lie.

export interface XmlElement {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string>>;
  readonly children: XmlElement[];
  readonly start: number;
  /** Where the last attribute of its opening tag ends. */
  readonly attributesEnd: number;
  end: number;
}

export const ATTRIBUTE = /\s+([^\s=<>/]+)\s*=\s*("[^"]*"|'[^']*')/g;

const TAG = new RegExp(
  String.raw`<!--[^]*?-->|<!\[CDATA\[[^]*?]]>|<[?!][^>]*>|<(?<closes>/?)(?<name>[^\s/>]+)(?<attributes>(?:${ATTRIBUTE.source})*)\s*(?<empty>/?)>`,
  'g',
);
const ENTITIES: Readonly<Record<string, string>> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

/** The root element, or undefined if the tags don't pair up. */
export function readElements(text: string): XmlElement | undefined {
  const open: XmlElement[] = [];
  for (const { groups, index: start, 0: tag } of text.matchAll(TAG)) {
    const { closes, name, attributes = '', empty } = groups!;
    if (name === undefined) continue;
    if (!closes) {
      const attributesEnd = start + 1 + name.length + attributes.length;
      const element = {
        name,
        attributes: attributesIn(attributes),
        children: [],
        start,
        attributesEnd,
        end: 0,
      };
      open.at(-1)?.children.push(element);
      open.push(element);
      if (!empty) continue;
    }
    const closed = open.pop();
    if (closed?.name !== name) return undefined;
    closed.end = start + tag.length;
    if (open.length === 0) return closed;
  }
  return undefined;
}

export function elementsIn({ children }: XmlElement, ...names: string[]): XmlElement[] {
  return children.filter(({ name }) => names.includes(name));
}

function attributesIn(text: string): Record<string, string> {
  const unescaped = (quoted: string): string =>
    quoted
      .slice(1, -1)
      .replace(
        /&(?:(amp|lt|gt|quot|apos)|#(\d{1,6}|x[\da-f]{1,5}));/gi,
        (written, name?: string, code?: string) =>
          name ? (ENTITIES[name] ?? written) : String.fromCodePoint(Number(`0${code}`)),
      );
  return Object.fromEntries(
    Array.from(text.matchAll(ATTRIBUTE), ([, name, value]) => [name, unescaped(value!)]),
  );
}
