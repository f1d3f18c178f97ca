import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { describeInput, type Timeline } from '../../../authoring/index.ts';
import { textOf } from './lanes.tsx';
import type { Player, Plot } from './player.ts';

const MOST_EVENTS = 50;

export interface TimelineProps {
  readonly player: Player;
  readonly timeline: Timeline;
  /** Has the part drawn again, since a timeline changes in place. */
  readonly revision: number;
}

/** What went into the present tick and came out of it, and why each plotted field is as it is. */
export function Moment({ player, timeline }: TimelineProps): VNode {
  const { position, forks } = timeline;
  // Both of these run a tick again, which is too much while the game is moving.
  const isStill = player.state.value === 'paused' && !player.busy.value;
  const events = useMemo(
    () => (isStill ? timeline.eventsAt(position) : []),
    [timeline, position, isStill, forks.length],
  );
  const inputs = describeInput(timeline, position);
  return (
    <section class="play-moment scroll" aria-label="This tick" tabIndex={0}>
      {player.plots.value.map((plot) => (
        <Cause key={plot.label} player={player} plot={plot} position={position} isStill={isStill} />
      ))}
      <Entries title="Input" entries={inputs} none="At rest" />
      <Entries
        title={events.length > MOST_EVENTS ? `The first ${MOST_EVENTS} of ${events.length} events` : 'Events'}
        entries={events
          .slice(0, MOST_EVENTS)
          .map(({ kind, data }) => [kind.name, kind.schema.encode(data as never)])}
        none={isStill ? 'None' : 'Pause to see them'}
      />
    </section>
  );
}

function Cause(props: { player: Player; plot: Plot; position: number; isStill: boolean }): VNode {
  const { player, plot, position } = props;
  const { history } = plot;
  const isKnown = props.isStill && history.reached >= position;
  const change = useMemo(
    () => (isKnown ? history.lastChange(position) : undefined),
    [history, position, isKnown, history.timeline.forks.length],
  );
  return (
    <div class="play-cause">
      <h3>{plot.label}</h3>
      <code>{history.reached >= position ? textOf(history.valueAt(position)) : '…'}</code>
      {change?.position === 0 && <p>It has been so since the start.</p>}
      {change && change.position > 0 && (
        <p>
          Last changed by <strong>{change.system ?? 'the engine'}</strong>, from {textOf(change.from)}, at{' '}
          <button type="button" class="play-link" onClick={() => player.seek(change.position)}>
            tick {history.timeline.firstTick + change.position}
          </button>
        </p>
      )}
    </div>
  );
}

function Entries(props: {
  title: string;
  entries: readonly (readonly [string, unknown])[];
  none: string;
}): VNode {
  return (
    <>
      <h3>{props.title}</h3>
      {props.entries.length === 0 && <p class="muted">{props.none}</p>}
      {props.entries.map(([name, value], nth) => (
        <p key={nth}>
          <strong>{name}</strong> {JSON.stringify(value) !== '{}' && <code>{textOf(value)}</code>}
        </p>
      ))}
    </>
  );
}
