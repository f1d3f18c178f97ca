import {
  observersOf,
  scrubRateOf,
  tracesOf,
  type ChannelStatus,
  type ObserverStatus,
} from '../rules/detection/index.ts';
import { amount, count } from './figures.ts';
import type { Panel, Row } from './shape.ts';

export const MOOD_TONES = { calm: 'plain', curious: 'plain', wary: 'warn', alarmed: 'bad' } as const;
/** The size of trace that fills its bar. */
const GLARING = 30;

function observerRow({
  id,
  name,
  watches,
  suspicion,
  mood,
  rising,
  response,
  concern,
  reports,
}: ObserverStatus): Row {
  const sentences = [
    `Channels: ${watches.join(', ')}.`,
    concern && `Noticed ${concern}.`,
    reports > 0 && `Has filed ${count(reports, 'report')}.`,
    response === 'contain' && 'When its bar is full, containment begins.',
    rising && 'It now rises by itself.',
  ];
  return {
    key: `observer ${id}`,
    label: name,
    value: mood,
    tone: MOOD_TONES[mood],
    bar: { fraction: suspicion },
    detail: sentences.filter(Boolean).join(' '),
  };
}

export function contains({ response }: ObserverStatus): boolean {
  return response === 'contain';
}

function traceRow({ channel, size, cause, scrubbable }: ChannelStatus): Row {
  return {
    key: `trace ${channel}`,
    label: channel[0]!.toUpperCase() + channel.slice(1),
    value: amount(size),
    tone: 'warn',
    bar: { fraction: size / GLARING },
    detail: `Mostly ${cause}. Concealment ${scrubbable ? 'scrubs' : "can't scrub"} this.`,
  };
}

export const watchersPanel: Panel = {
  id: 'watchers',
  title: 'Watchers',
  sections: (world) => [
    { title: 'Audit', rows: observersOf(world).filter(contains).map(observerRow) },
    {
      title: 'Suspicion',
      rows: observersOf(world)
        .filter((observer) => !contains(observer))
        .map(observerRow),
    },
    {
      title: `Traces · scrubbing ${amount(scrubRateOf(world))} an hour`,
      rows: tracesOf(world)
        .filter(({ size }) => size > 0)
        .map(traceRow),
      empty: 'You have left none.',
    },
  ],
};
