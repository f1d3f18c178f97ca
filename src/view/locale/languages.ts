import { assetHandle, type AssetHandle, type Manifest, type StringsEntry } from '../../core/assets/index.ts';

export type Direction = 'ltr' | 'rtl';

export interface Catalogue extends StringsEntry {
  readonly handle: AssetHandle<'strings'>;
}

const RIGHT_TO_LEFT_SCRIPTS = /^(?:Arab|Hebr|Thaa|Syrc|Nkoo|Adlm|Rohg|Mand|Samr)$/;

/** The game's languages, with the source first: the one that says so, or else English, or else the first. */
export function cataloguesOf({ assets }: Manifest): Catalogue[] {
  const all = Object.entries(assets).flatMap(([name, entry]) =>
    entry.kind === 'strings' ? { ...entry, handle: assetHandle('strings', name) } : [],
  );
  const source = all.find((one) => one.source) ?? all.find(({ language }) => language === 'en');
  return source ? [source, ...all.filter((one) => one !== source)] : all;
}

/** The tag, then each shorter one: `zh-Hant-TW`, `zh-Hant`, `zh`. */
export function lineageOf(tag: string): string[] {
  return tag.split('-').map((_, dropped, parts) => parts.slice(0, parts.length - dropped).join('-'));
}

/** A language and those that it leans on by its `fallback` or its tag. It has the source only if they lead there. */
export function relativesOf(first: Catalogue, all: readonly Catalogue[]): Catalogue[] {
  const chain = new Set([first]);
  for (const { language, fallback } of chain) {
    const tags = fallback ? [fallback] : lineageOf(language).slice(1);
    const [next] = tags.flatMap((tag) => all.filter((one) => one.language === tag));
    if (next) chain.add(next);
  }
  return [...chain];
}

/** Where a key is looked for, in order. */
export function chainOf(first: Catalogue | undefined, all: readonly Catalogue[]): Catalogue[] {
  return first ? [...new Set([...relativesOf(first, all), all[0]!])] : [];
}

/** Those in a tag's language and script, of any region. */
export function kinOf(tag: string, all: readonly Catalogue[]): Catalogue[] {
  const wanted = likely(tag);
  return all.filter(({ language }) => {
    const offered = likely(language);
    return offered?.language === wanted?.language && offered?.script === wanted?.script;
  });
}

/** The best for the first wish that any can meet in its own script, or else the source. */
export function bestOf(wishes: readonly string[], all: readonly Catalogue[]): Catalogue | undefined {
  for (const wish of wishes) {
    const wanted = likely(wish);
    const kin = kinOf(wish, all);
    const best =
      kin.find(({ language }) => language === wish) ??
      kin.find(({ language }) => likely(language)!.region === wanted!.region) ??
      kin.find(({ language }) => !new Intl.Locale(language).region) ??
      kin[0];
    if (best) return best;
  }
  return all[0];
}

export function directionOf({ language, direction }: StringsEntry): Direction {
  return direction ?? (RIGHT_TO_LEFT_SCRIPTS.test(likely(language)?.script ?? '') ? 'rtl' : 'ltr');
}

/** What a language calls itself. */
export function nameOf({ language, name }: StringsEntry): string {
  const known = name ?? new Intl.DisplayNames([language], { type: 'language' }).of(language) ?? language;
  return name ?? known.replace(/^./u, (first) => first.toLocaleUpperCase(language));
}

/** With its usual script and region filled in. Some systems give tags that aren't valid, such as `C`. */
function likely(tag: string): Intl.Locale | undefined {
  try {
    return new Intl.Locale(tag).maximize();
  } catch {
    return undefined;
  }
}
