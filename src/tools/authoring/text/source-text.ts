import { isBag, type Json, type Path } from '../../../core/schema/index.ts';
import { compareBlockKeys, printJson, type BlockRule } from '../../scene-files/index.ts';
import { sameJson, valueAt, type JsonObject } from '../document/json.ts';
import { containerAt, rootSpan, type Container, type Member } from './containers.ts';
import { isInPlace, pairItems, pairKeys } from './pairing.ts';

const LINE_BREAK = /[\r\n]/;

const isContainer = (value: unknown): value is object => typeof value === 'object' && value !== null;

/** For files with no canonical form: a list of plain values takes one line, and so does an object of those. */
export const isPlainBlock: BlockRule = (path, value) =>
  path.length === 0 ||
  Object.values(value as object).some(
    (item) => isContainer(item) && (Array.isArray(value) || Object.values(item).some(isContainer)),
  );

/**
 * A JSON file as it was read. It writes any value by changing as little of that text as it can, so the text
 * depends on the value alone, and whatever edits lead back to a value lead back to its bytes.
 */
export class SourceText {
  readonly #source: string;
  readonly #written: Json;
  readonly #isBlock: BlockRule;
  readonly #lineEnd: string;
  readonly #indentUnit: string;
  /** Only those that an edit has reached, by where they start. */
  readonly #containers = new Map<number, Container>();
  #root: { start: number; end: number } | undefined;

  /** `written` is what `source` says. `isBlock` lays out what is new. */
  constructor(source: string, written: Json, isBlock: BlockRule) {
    this.#source = source;
    this.#written = written;
    this.#isBlock = isBlock;
    this.#lineEnd = /\r\n?|\n/.exec(source)?.[0] ?? '\n';
    this.#indentUnit = /^([ \t]+)["[{]/m.exec(source)?.[1] ?? '  ';
  }

  textOf(value: Json): string {
    const { start, end } = (this.#root ??= rootSpan(this.#source));
    const text = this.#rewrite(start, end, this.#written, value, [], '');
    return this.#source.slice(0, start) + text + this.#source.slice(end);
  }

  /** `indent` is that of the line on which the value starts, or undefined if it shares that with its neighbours. */
  #rewrite(
    start: number,
    end: number,
    old: Json,
    value: Json,
    path: Path,
    indent: string | undefined,
  ): string {
    if (sameJson(old, value)) return this.#source.slice(start, end);
    const isAlike = Array.isArray(old) ? Array.isArray(value) : isBag(old) && isBag(value);
    if (!isAlike) return this.#print(value, path, indent);
    if (!this.#containers.has(start)) this.#containers.set(start, containerAt(this.#source, start));
    const container = this.#containers.get(start)!;
    const { members, opening, closing } = container;
    const hasComments = (opening + closing).trim() !== '';
    if (!hasComments && (members.length === 0 || sameJson(value, Array.isArray(value) ? [] : {})))
      return this.#print(value, path, indent);
    if (isInPlace(old, value)) return this.#replaceItems(start, end, old as Json[], value as Json[], path);
    return this.#source[start] + this.#inside(container, old, value, path, indent) + this.#source[end - 1];
  }

  /** The usual case, made quick for long lists: all the text between the changed items is copied in one piece. */
  #replaceItems(
    start: number,
    end: number,
    old: readonly Json[],
    items: readonly Json[],
    path: Path,
  ): string {
    let text = '';
    let copied = start;
    this.#containers.get(start)!.members.forEach((member, at) => {
      if (sameJson(old[at], items[at])) return;
      text += this.#source.slice(copied, member.start);
      // A fill may change a million cells of a map.
      text += Number.isSafeInteger(items[at])
        ? String(items[at])
        : this.#rewrite(
            member.start,
            member.end,
            old[at]!,
            items[at]!,
            [...path, at],
            indentAfter(member.lead),
          );
      copied = member.end;
    });
    return text + this.#source.slice(copied, end);
  }

  #inside(container: Container, old: Json, value: Json, path: Path, outerIndent = ''): string {
    const { members, opening, closing, hasTrailingComma } = container;
    const isBlock = LINE_BREAK.test(members[0]?.lead ?? closing);
    const pairs = Array.isArray(value)
      ? pairItems(old as Json[], value)
      : pairKeys(
          members.map(({ key }) => key!),
          value as JsonObject,
          isBlock ? compareBlockKeys : (a, b) => (a < b ? -1 : 1),
        );
    const ownLine = this.#lineEnd + outerIndent + this.#indentUnit;
    let text = opening;
    let rest = opening;
    /** A comment that runs to the end of its line must not swallow what follows. */
    const onward = (lead: string): string =>
      rest.includes('//') && !/^[\r\n]/.test(lead) ? ownLine + lead.trimStart() : lead;
    pairs.forEach(([key, index], at) => {
      const member = members[index];
      const lead = onward(leadFor(members, index, at) ?? (isBlock ? ownLine : ' '));
      const indent = indentAfter(lead);
      const item = valueAt(value, [key])!;
      text += lead;
      if (member) {
        const written = valueAt(old, [member.key ?? index])!;
        text +=
          member.label +
          this.#rewrite(member.start, member.end, written, item, [...path, key], indent) +
          member.gap;
      } else {
        text +=
          (typeof key === 'string' ? `${JSON.stringify(key)}: ` : '') +
          this.#print(item, [...path, key], indent);
      }
      rest = member?.trail ?? '';
      text += (at < pairs.length - 1 || hasTrailingComma ? ',' : '') + rest;
    });
    return text + onward(closing);
  }

  #print(value: Json, path: Path, indent: string | undefined): string {
    return printJson(value, path, indent === undefined ? () => false : this.#isBlock).replace(
      /\n( *)/g,
      (_, spaces: string) => this.#lineEnd + indent + this.#indentUnit.repeat(spaces.length / 2),
    );
  }
}

/** Undefined for a member that doesn't start a line. */
function indentAfter(lead: string): string | undefined {
  return LINE_BREAK.test(lead) ? /[ \t]*$/.exec(lead)![0] : undefined;
}

/** What goes before the member now at `at`, which was written at `index`, or is new if that is -1. */
function leadFor(members: readonly Member[], index: number, at: number): string | undefined {
  const own = members[index]?.lead;
  // Comments go with their member, but the space just inside a bracket stays there.
  if (own !== undefined && (own.trim() !== '' || (index === 0) === (at === 0))) return own;
  const model = members[Math.min(at, members.length - 1)]?.lead;
  if (model === undefined) return undefined;
  const line = /(\r\n?|\n)([ \t]*)[^\r\n]*$/.exec(model);
  if (line) return line[1]! + line[2]!;
  return model.trim() === '' && (at === 0 || members.length > 1) ? model : ' ';
}
