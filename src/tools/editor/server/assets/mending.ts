import { posix } from 'node:path';
import { fail } from '../../../../core/errors/index.ts';
import { CONFIG_FILE } from '../../../../runtime/config/index.ts';
import type { Operation } from '../../../authoring/index.ts';
import { CONTENT_FOLDER, folded, namesPrefab } from '../../../cook/index.ts';
import { chainOf, type ChangeOutcome, type Use } from '../../line/assets.ts';
import { edited, wayTo, written, type HandleMention, type TextEdit, type TextMention } from './mention.ts';
import { isUnder, type ProjectFiles } from './project-files.ts';
import { referencesOf, useOf, usesOf, type Reference } from './references.ts';

/** What is about to happen to a project's files. */
export interface Rearrangement {
  /** Of files, and of the folders that move whole. */
  readonly moved?: ReadonlyMap<string, string>;
  readonly removed?: ReadonlySet<string>;
  /** New files, each with a way to read it. */
  readonly added?: ReadonlyMap<string, () => string>;
}

/** The edits that keep every reference pointing at the same file, and the references that they can't keep. */
export class Mending implements Pick<ChangeOutcome, 'mended' | 'broken' | 'renamed'> {
  readonly mended: Use[] = [];
  readonly broken: Use[] = [];
  readonly renamed: [string, string][] = [];
  readonly #project: ProjectFiles;
  readonly #moved: ReadonlyMap<string, string>;
  /** The names to come, by the present paths. */
  readonly #names = new Map<string, string>();
  readonly #edits = new Map<string, TextEdit[]>();

  constructor(project: ProjectFiles, { moved = new Map(), removed = new Set(), added }: Rearrangement) {
    this.#project = project;
    this.#moved = moved;
    this.#name(removed, added ?? new Map());
    if (moved.size + removed.size + this.renamed.length === 0) return;
    const references = referencesOf(project);
    this.broken.push(...usesOf(references, removed));
    for (const reference of references) {
      const { file, mention, targets } = reference;
      if (removed.has(file)) continue;
      const left = { ...reference, targets: targets.filter((target) => !removed.has(target)) };
      if (left.targets.length === 0) continue;
      if (mention.form === 'handle') this.#mendHandle(left, mention);
      else this.#mendText(left, mention);
    }
    this.#mendPatterns();
  }

  /** They call each file by its present path, so they go before the moves. */
  get operations(): Operation[] {
    return Array.from(this.#edits, ([file, edits]) => ({
      op: 'setText',
      file,
      text: edited(this.#project.textOf(file), edits),
    }));
  }

  #place(path: string): string {
    return this.#moved.get(path) ?? path;
  }

  #name(removed: ReadonlySet<string>, added: ReadonlyMap<string, () => string>): void {
    const { inventory } = this.#project;
    const { sources, table } = inventory;
    const kept = [...sources.values()].filter(({ path }) => !removed.has(path));
    const fresh = [...added].flatMap(([path, textOf]) => {
      const match = !table.isSidecar(path) && table.match(path, (importer) => importer.claims!(textOf()));
      return match && !sources.has(path) ? { ...match, path } : [];
    });
    const names = inventory.namesOf([
      ...kept.map((one) => ({ ...one, path: this.#place(one.path) })),
      ...fresh,
    ]);
    for (const { path, name } of kept) {
      const next =
        names.get(this.#place(path)) ??
        fail(
          'asset-name-taken',
          `${this.#place(path)} would be named like an asset beside it, and so be passed over.`,
          'Choose another name or folder.',
        );
      this.#names.set(path, next);
      if (next !== name && !this.#moved.has(path)) this.renamed.push([name, next]);
    }
  }

  #mendText(reference: Reference, mention: TextMention): void {
    const { file, targets } = reference;
    const { form, value, syntax, start, end } = mention;
    const target = targets[0]!;
    const change = (next: string): void =>
      this.#change(reference, { start, end, text: written(next, syntax) });
    if (form === 'name' && this.#names.get(target) !== value) change(this.#names.get(target)!);
    if (form === 'level') {
      const next = posix.parse(this.#place(target)).name;
      if (next !== value) change(next);
    }
    if (form === 'path') {
      const next = wayTo(this.#place(file), this.#place(target), value);
      if (next !== wayTo(file, target, value)) change(next);
    }
    if (form === 'class' && !targets.some((one) => namesPrefab(value, this.#names.get(one)!)))
      this.#leave(reference, "A map's objects pick the prefab by this class, which the rules may read too.");
    if (
      form === 'module' &&
      targets.some((one) => wayTo(file, one, '') !== wayTo(this.#place(file), this.#place(one), ''))
    )
      this.#leave(reference, "A shader's imports aren't changed.");
  }

  #mendHandle(reference: Reference, { keys, end: start, isType, doubt }: HandleMention): void {
    const { targets, depth, isFolder } = reference;
    const old = keys.slice(0, depth).map(({ key }) => key);
    // A folder can be followed only if all that is taken from it goes to one place, under the same keys.
    const places = new Set(
      targets.map((target) => {
        const below = this.#project.inventory.sources.get(target)!.name.split('/').slice(depth);
        const next = this.#names.get(target)!.split('/');
        const head = next.slice(0, next.length - below.length);
        return [...head, ...below].join('/') === next.join('/') ? head.join('/') : undefined;
      }),
    );
    const [place] = places;
    if (places.size === 1 && place === old.join('/')) return;
    if (places.size > 1 || place === undefined)
      return this.#leave(reference, reference.doubt ?? 'The code takes it from its folder by destructuring.');
    const text = chainOf(place ? place.split('/') : []);
    if (isType && text.includes('['))
      return this.#leave(reference, "A type can't have the new name in this form.");
    const end = keys[depth! - 1]?.end ?? start;
    this.#change(isFolder ? { ...reference, doubt } : reference, { start, end, text });
  }

  /** The project's settings name files and folders by patterns. Those that start with one follow it. */
  #mendPatterns(): void {
    const { inventory } = this.#project;
    const inner = (path: string): string => path.slice(CONTENT_FOLDER.length + 1);
    const ways = [...this.#moved].flatMap(([from, to]) => {
      const cut = inventory.sources.get(from)?.extension.length;
      const whole = [inner(from), inner(to)] as const;
      return cut ? [whole, whole.map((path) => path.slice(0, -cut))] : [whole];
    });
    for (const [file, mention] of this.#project.mentions()) {
      if (file !== CONFIG_FILE || mention.form !== 'pattern') continue;
      const { value, start, end } = mention;
      const reference = { file, mention, targets: [], doubt: undefined };
      const fits = (path: string, source: Parameters<typeof inventory.settings.patternsOf>[0]): boolean =>
        inventory.settings.patternsOf({ ...source, path }).includes(value);
      const fitting = [...inventory.sources.values()].filter((source) => fits(source.path, source));
      const [from, to] = ways.find(([old]) => isUnder(folded(old), folded(value))) ?? [];
      if (from !== undefined && fitting.every(({ path }) => this.#moved.has(path)))
        this.#change(reference, { start, end, text: written(to + value.slice(from.length), 'json') });
      else if (fitting.some((source) => !fits(this.#place(source.path), source)))
        this.#leave(reference, "This pattern's settings will no longer apply.");
    }
  }

  #change(reference: Reference, edit: TextEdit): void {
    const { file, doubt } = reference;
    if (doubt) return this.#leave(reference, doubt);
    if (this.#project.isBroken(file))
      return this.#leave(reference, "The file has a mistake, so it can't be edited.");
    if (!this.#edits.has(file)) this.#edits.set(file, []);
    this.#edits.get(file)!.push(edit);
    this.mended.push(useOf(reference, undefined));
  }

  #leave(reference: Reference, reason: string): void {
    this.broken.push(useOf(reference, reason));
  }
}
