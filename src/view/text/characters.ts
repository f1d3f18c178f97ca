import { isComplex } from '../../core/formats/index.ts';

// What can be told of a character without Unicode's tables.

/** Arabic and the scripts that join as it does, which spacing would tear apart. */
export function isCursive(code: number): boolean {
  return (
    (code >= 0x600 && code < 0x780) ||
    (code >= 0x7c0 && code < 0x900) ||
    (code >= 0x1800 && code < 0x18b0) ||
    (code >= 0xfb50 && code < 0xfe00) ||
    (code >= 0xfe70 && code < 0xfefd)
  );
}

/** The same for letters that are shaped together, and 0 for one that goes with any. */
export function scriptOf(code: number): number {
  if (code < 0x80) return Number((code | 32) >= 97 && (code | 32) <= 122);
  if (isCursive(code)) return 2;
  if (isComplex(code)) return code < 0x600 || (code >= 0xfb1d && code < 0xfb50) ? 3 : code >> 7;
  return /\p{L}/u.test(String.fromCodePoint(code)) ? 1 : 0;
}

export function isNewline(code: number): boolean {
  return (code >= 10 && code <= 13) || code === 0x85 || code === 0x2028 || code === 0x2029;
}

/** Those that hang past the end of a line. */
export function isSpace(code: number): boolean {
  return (
    code === 32 || code === 9 || code === 0x3000 || (code >= 0x2000 && code <= 0x200b && code !== 0x2007)
  );
}

export const SOFT_HYPHEN = 0xad;

const UNSEEN = /[\p{Cc}\p{Default_Ignorable_Code_Point}\p{Zl}\p{Zp}]/u;
const EMOJI = /^(?:\p{Emoji_Presentation}(?!\ufe0e)|\p{Emoji}(?:\ufe0f|\u20e3|\p{Emoji_Modifier}))/u;

/** Whether it has no picture and no width. */
export function isUnseen(code: number): boolean {
  return (code < 32 || code > 126) && UNSEEN.test(String.fromCodePoint(code));
}

/** Whether a grapheme is shown in colour where it can be. */
export function isEmoji(grapheme: string): boolean {
  return EMOJI.test(grapheme);
}
