import type { Entity } from 'tickwright';
import { box, column, each, label, row, spacer, type Child, type UiNode } from 'tickwright/ui';
import type { Frame3 } from 'tickwright/view';
import { Contender } from '../rules/contenders.ts';
import { Killed } from '../rules/damage.ts';
import { KILLS_TO_WIN, ranking, Round } from '../rules/match.ts';
import { coatOf, COLORS, nameOf, type Hex, type Me } from './look.ts';

const FEED_SECONDS = 5;
const VERBS = { shot: 'shot', blast: 'blasted', fall: 'fell' };

export const PLATE = { fill: COLORS.ink, radius: 8, padding: [5, 12] } as const;

export function killFeed(frame: Frame3): UiNode {
  let lines: { time: number; words: (readonly [text: string, color: Hex])[] }[] = [];
  const named = (contender: Entity | null) => [nameOf(frame, contender), coatOf(frame, contender)] as const;
  frame.subscribe(Killed, ({ by, victim, cause }) => {
    const verb = [by === victim ? 'blew up' : VERBS[cause], COLORS.dim] as const;
    const words = by === null || by === victim ? [named(victim), verb] : [named(by), verb, named(victim)];
    lines = [...lines.slice(-4), { time: frame.time, words }];
  });
  return column(
    { anchor: 'topRight', align: 'end', gap: 4 },
    each(
      () => lines.filter(({ time }) => frame.time - time < FEED_SECONDS),
      ({ words }) =>
        row(
          { ...PLATE, gap: 6 },
          words.map(([text, color]) => label(text, { color })),
        ),
    ),
  );
}

/** The best `count` contenders. */
export function standings(frame: Frame3, me: Me, count: number, isDetailed = false): Child {
  const scoreOf = (contender: Entity) => frame.game.find(contender, Contender);
  const figure = { width: 44, textAlign: 'end' } as const;
  return each(
    () => ranking(frame.game).filter((contender, place) => place < count || contender === me.contender),
    (contender) =>
      row(
        {
          gap: 8,
          padding: [2, 8],
          radius: 5,
          fill: () => (contender === me.contender ? '#ffffff26' : '#0000'),
        },
        box({ width: 10, height: 10, radius: 5, fill: () => coatOf(frame, contender) }),
        label(() => nameOf(frame, contender), { maxLines: 1 }),
        isDetailed && scoreOf(contender)?.player === null && label('bot', { size: 12, color: COLORS.dim }),
        spacer(),
        label(() => scoreOf(contender)?.kills ?? 0, { ...figure, bold: true }),
        isDetailed && label(() => scoreOf(contender)?.deaths ?? 0, { ...figure, color: COLORS.dim }),
      ),
  );
}

export function scoreboard(frame: Frame3, me: Me): UiNode {
  const isOver = () => frame.game.get(Round).phase === 'over';
  const title = () =>
    isOver() ? `${nameOf(frame, ranking(frame.game)[0])} wins` : `First to ${KILLS_TO_WIN}`;
  return column(
    { ...PLATE, anchor: 'center', width: 400, padding: 16, fill: '#14122be6' },
    label(title, { size: 28, bold: true, color: COLORS.gold, textAlign: 'center' }),
    row(
      { gap: 8, padding: [2, 8], size: 12, color: COLORS.dim },
      spacer(),
      ['Kills', 'Deaths'].map((text) => label(text, { width: 44, textAlign: 'end' })),
    ),
    standings(frame, me, Infinity, true),
  );
}
