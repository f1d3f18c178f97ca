export { localeFeature, openLocale } from './feature.ts';
export type { MessageValues } from './formatter.ts';
export { cataloguesOf, relativesOf } from './languages.ts';
export type { Catalogue, Direction } from './languages.ts';
export type { Locale, Texts, Translate } from './locale.ts';
