import { posix } from 'node:path';
import type { Path } from '../../../../core/schema/index.ts';

/** A stretch of a file's text that may stand for another file. Finding these needs nothing but the text. */
export type Mention = TextMention | HandleMention;

interface Place {
  readonly start: number;
  readonly end: number;
  readonly line: number;
  readonly doubt?: string | undefined;
}

export interface TextMention extends Place {
  /**
   * An asset's `name`, a `path` from the file, a map object's `class` that may pick a prefab, a `pattern` of the
   * project's settings, a shader `module`, or a map's `level`.
   */
  readonly form: 'name' | 'path' | 'class' | 'pattern' | 'module' | 'level';
  readonly value: string;
  /** How another value is written in its place. */
  readonly syntax: 'json' | 'uri' | 'xml' | 'plain' | "'" | '"';
  /** It is a path only if there is such a file. */
  readonly isOptional?: boolean | undefined;
  /** Where it lies in a scene, a prefab or a tuning file, whose schemas say whether it is an asset. */
  readonly at?: Path | undefined;
  /** The name of the map that a level is in. */
  readonly map?: string | undefined;
}

/** `content.enemies.bat.name`, in code. The stretch is that of the first word. */
export interface HandleMention extends Place {
  readonly form: 'handle';
  readonly keys: readonly { readonly key: string; readonly end: number }[];
  /** The keys that are destructured from it, if that is all that is done with it. */
  readonly picked?: readonly string[] | undefined;
  /** It is in a type, where a key can't be in brackets. */
  readonly isType: boolean;
}

const XML_ESCAPES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '"': '&quot;',
  "'": '&apos;',
};

export function written(value: string, syntax: TextMention['syntax']): string {
  if (syntax === 'plain') return value;
  if (syntax === 'xml') return value.replace(/[&<"']/g, (character) => XML_ESCAPES[character]!);
  if (syntax === "'") return `'${value.replace(/['\\]/g, '\\$&')}'`;
  return JSON.stringify(syntax === 'uri' ? value.split('/').map(encodeURIComponent).join('/') : value);
}

/** The folder that a file's paths start from. An LDtk level's start from its project's, one above. */
function baseOf(file: string): string {
  return posix.dirname(/\.ldtkl$/i.test(file) ? posix.dirname(file) : file);
}

/** The project path that a file's relative path leads to. */
export function targetOf(file: string, value: string): string {
  return posix.join(baseOf(file), value.replaceAll('\\', '/')).replace(/\/$/, '');
}

/** The way from a file to a target, in the manner of the path that it replaces. */
export function wayTo(file: string, target: string, old: string): string {
  const way = posix.relative(`/${baseOf(file)}`, `/${target}`) || '.';
  return (/^\.\.?\//.test(old) && /\.[cm]?[jt]sx?$/.test(file) && way[0] !== '.' ? './' : '') + way;
}

/** Gives the line, from 1, of each offset in a text. */
export function lineFinder(text: string): (offset: number) => number {
  let [at, line] = [0, 1];
  return (offset) => {
    if (offset < at) [at, line] = [0, 1];
    for (; at < offset; at++) if (text.charCodeAt(at) === 10) line++;
    return line;
  };
}

export interface TextEdit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

export function edited(text: string, edits: readonly TextEdit[]): string {
  let [result, at] = ['', 0];
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(at, edit.start) + edit.text;
    at = edit.end;
  }
  return result + text.slice(at);
}
