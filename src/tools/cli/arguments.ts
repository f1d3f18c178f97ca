import { InvalidArgumentError } from 'commander';

const MAX_PICTURE_SIDE = 8192;

export interface Size {
  readonly width: number;
  readonly height: number;
}

export function wholeNumber(max: number, min = 0): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

export function size(text: string): Size {
  const [width = 0, height = 0] = /^(\d+)[x×](\d+)$/i.exec(text)?.slice(1).map(Number) ?? [];
  if (Math.min(width, height) >= 1 && Math.max(width, height) <= MAX_PICTURE_SIDE) return { width, height };
  throw new InvalidArgumentError(`Give a width and a height from 1 to ${MAX_PICTURE_SIDE}, as in 640x360.`);
}

/** An unset shell variable gives an empty path, which would otherwise mean the current folder. */
export function path(text: string): string {
  if (text !== '') return text;
  throw new InvalidArgumentError('Give a path.');
}

export function pngPath(text: string): string {
  if (/\.png$/i.test(text)) return text;
  throw new InvalidArgumentError('Give a name that ends in .png.');
}

export function amount(text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError('Give a number, 0 or more.');
}

export function fraction(text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError('Give a fraction from 0 to 1, as in 0.05.');
}

export function webAddress(text: string): string {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return text;
  throw new InvalidArgumentError('Give an address that starts with http:// or https://.');
}

/** From degrees to radians. */
export function angle(text: string): { yaw: number; pitch: number } {
  const [, yaw, pitch = 0] = /^(-?\d{1,9}(?:\.\d+)?)(?:, ?(-?\d+(?:\.\d+)?))?$/.exec(text) ?? [];
  if (yaw && Math.abs(Number(pitch)) <= 90)
    return { yaw: (Number(yaw) * Math.PI) / 180, pitch: (Number(pitch) * Math.PI) / 180 };
  throw new InvalidArgumentError('Give a yaw and a pitch from -90 to 90, as in 30,20.');
}

/** The "#" may be left out, since a shell takes it for a comment. */
export function color(text: string): string {
  if (/^#?(?:[\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.test(text)) return `#${text.replace('#', '')}`;
  throw new InvalidArgumentError('Give a colour as rgb, rgba, rrggbb or rrggbbaa in hexadecimal.');
}
