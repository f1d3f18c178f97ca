import type { Entity } from 'tickwright';
import type { Frame3 } from 'tickwright/view';
import { Contender, contenderOf, fighterOf } from '../rules/contenders.ts';

export type Hex = `#${string}`;

/** In the order of the contenders' names. */
const COATS = (
  '#ff6a2b #22b8ff #7ddc3a #a26bff #ffd23e #ff5f7e #8ff0ff #cdf53c ' +
  '#e05bff #d9873f #1fe0a8 #ff9fd0 #5a7bff #f0cf9a #9aa6bd #f4f0ff'
).split(' ') as Hex[];

export const COLORS = {
  ink: '#14122bb8',
  text: '#fff',
  dim: '#c3bddb',
  gold: '#ffc45e',
  health: '#4dff9a',
  rockets: '#ff8a30',
  danger: '#ff4560',
} as const;

export const coatOf = ({ game }: Frame3, contender: Entity | null | undefined): Hex =>
  COATS[game.find(contender ?? null, Contender)?.coat ?? COATS.length - 1]!;

export const nameOf = ({ game }: Frame3, contender: Entity | null | undefined): string =>
  game.find(contender ?? null, Contender)?.name ?? '';

/** Whoever is at this screen. A spectator has no contender, and the fallen have no fighter. */
export interface Me {
  contender: Entity | undefined;
  fighter: Entity | undefined;
}

export function trackMe(frame: Frame3): Me {
  const me: Me = { contender: undefined, fighter: undefined };
  frame.eachFrame(() => {
    me.contender = frame.player === null ? undefined : contenderOf(frame.game, frame.player);
    me.fighter = me.contender && fighterOf(frame.game, me.contender);
  });
  return me;
}
