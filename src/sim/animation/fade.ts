import { fail } from '../../core/errors/index.ts';
import { isSameBlend, type BlendPoint } from './blend.ts';
import { remaining, type Outgoing, type Player } from './player.ts';

/** More would cost time in each frame, and only changes a few ticks apart can make them. */
const MAX_OUTGOING = 8;
const LEAST_SHARE = 1e-4;

export interface Entrance {
  readonly clip: string;
  readonly blend: readonly Partial<BlendPoint>[];
  readonly loop: boolean;
  readonly fade: number;
  /** Unset, it starts at the beginning, unless it is a loop that is still fading out. */
  readonly time: number | undefined;
}

/**
 * Makes all that shows now fade out, each part from the weight that it has, so the pose doesn't jump. The caller
 * then sets `clip` and `blend`.
 */
export function crossFade(player: Player, { clip, blend, loop, fade, time }: Entrance): void {
  if (!(fade >= 0 && fade < Infinity))
    fail('animation-invalid', `The fade to "${clip}" takes ${fade} seconds.`, 'Give 0 or more.');
  const { last } = player;
  const showing = last.clip === null ? [] : showingIn(player, last.clip);
  const isWanted = (part: Outgoing): boolean =>
    part.clip === clip && (clip !== '' || isSameBlend(part.blend, blend));
  const resumed =
    time === undefined && loop ? showing.find((part) => part.loop && isWanted(part)) : undefined;
  const outgoing = fade > 0 ? showing.filter((part) => part !== resumed) : [];
  if (outgoing.length > MAX_OUTGOING) dropLightest(outgoing);

  if (outgoing.length > 0 || last.fade > 0) last.fading = outgoing.map(copyOf);
  last.fade = outgoing.length > 0 ? fade : 0;
  last.faded = last.timeStep = 0;
  last.rate = resumed?.rate ?? 0;
  last.moved = resumed !== undefined;
  last.lapped = player.ended = false;
  last.clip = clip;
  last.loop = player.loop = loop;
  last.time = player.time = time ?? resumed?.time ?? 0;
}

function showingIn({ last, blend }: Player, clip: string): Outgoing[] {
  const { faded, x, y, time, rate, loop } = last;
  const left = remaining(last.fade, faded);
  const parts = last.fading.map((part) => ({
    ...part,
    time: part.time + part.rate * faded,
    share: part.share * left,
  }));
  const share = parts.reduce((rest, part) => rest - part.share, 1);
  parts.push({ clip, blend: clip === '' ? blend : [], x, y, time, rate, loop, share });
  return parts.filter((part) => part.share >= LEAST_SHARE);
}

/** The others take up its share in proportion. */
function dropLightest(parts: Outgoing[]): void {
  const total = parts.reduce((sum, { share }) => sum + share, 0);
  const lightest = parts.reduce((least, part) => (part.share < least.share ? part : least));
  parts.splice(parts.indexOf(lightest), 1);
  parts.forEach(
    (part, i) => (parts[i] = { ...part, share: (part.share * total) / (total - lightest.share) }),
  );
}

function copyOf(part: Outgoing): Player['last']['fading'][number] {
  return { ...part, blend: part.blend.map((point) => ({ ...point })) };
}
