import { randomInt } from 'node:crypto';
import { RESERVED_KEYS, type AuthoredEntity } from '../../../core/formats/index.ts';
import type { Bag } from '../../../core/schema/index.ts';
import { isBag, latestVersion, MIGRATIONS, type FileKind } from './versions.ts';

/** Without the letters that are mistaken for digits. */
const ID_ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz';
/** Fifty bits: two branches that add a thousand entities each collide once in a billion merges. */
const ID_LENGTH = 10;

const KEY_ORDER = ['$schema', 'version', ...RESERVED_KEYS.filter((key) => key !== 'overrides')];

export type AuthoredFile = { readonly $schema?: string } & (
  | { readonly entities: readonly AuthoredEntity[] }
  | { readonly values: Bag }
);

/** Random rather than counted, so that branches needn't know of each other. */
export function newEntityId(): string {
  return Array.from({ length: ID_LENGTH }, () => ID_ALPHABET[randomInt(ID_ALPHABET.length)]).join('');
}

/**
 * The list with one more entity. It goes after its parent, at a place that its id picks, since two branches that
 * both added to the end would conflict.
 */
export function withEntity(entities: readonly AuthoredEntity[], entity: AuthoredEntity): AuthoredEntity[] {
  const parent = entities.findIndex(({ id }) => id === entity.parent?.split('/')[0]);
  const before = entities.slice(parent + 1).filter(({ id }) => id < entity.id).length;
  return entities.toSpliced(parent + 1 + before, 0, entity);
}

/** The one text of a file: keys in a fixed order, and a line for each component. Entities keep their order. */
export function canonicalText(kind: FileKind, file: AuthoredFile): string {
  return `${block({ ...file, version: latestVersion(MIGRATIONS[kind]) }, '', fileMember)}\n`;
}

/** JSON in which −0 and infinities are spelt as schemas read them. */
export function exactJson(value: unknown): string {
  return JSON.stringify(value, (_, item: unknown) => {
    if (Object.is(item, -0)) return '-0';
    return typeof item === 'number' && !Number.isFinite(item) ? String(item) : item;
  });
}

type Printer = (value: unknown, indent: string, key: string) => string;

const fileMember: Printer = (value, indent, key) => {
  if (key === 'values') return block(value, indent, inline);
  if (key !== 'entities') return inline(value);
  return lines(
    '[',
    (value as Bag[]).map((entity) => block(entity, `${indent}  `, entityMember)),
    ']',
    indent,
  );
};

const entityMember: Printer = (value, indent, key) =>
  key === 'overrides'
    ? block(value, indent, (changes, inner) => block(changes, inner, inline))
    : inline(value);

function block(object: unknown, indent: string, print: Printer): string {
  const rank = (key: string): number =>
    KEY_ORDER.includes(key) ? KEY_ORDER.indexOf(key) : KEY_ORDER.length + Number(key === 'overrides');
  const members = sortedEntries(object as Bag)
    .sort(([a], [b]) => rank(a) - rank(b))
    .map(([key, value]) => `${JSON.stringify(key)}: ${print(value, `${indent}  `, key)}`);
  return lines('{', members, '}', indent);
}

function lines(open: string, items: readonly string[], close: string, indent: string): string {
  if (items.length === 0) return open + close;
  return `${open}\n${items.map((item) => `${indent}  ${item}`).join(',\n')}\n${indent}${close}`;
}

function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map((item) => inline(item)).join(', ')}]`;
  if (!isBag(value)) return exactJson(value);
  const members = sortedEntries(value).map(([key, item]) => `${JSON.stringify(key)}: ${inline(item)}`);
  return members.length === 0 ? '{}' : `{ ${members.join(', ')} }`;
}

function sortedEntries(object: Bag): [string, unknown][] {
  return Object.entries(object)
    .filter(([, value]) => value !== undefined)
    .sort(([a], [b]) => (a < b ? -1 : 1));
}
