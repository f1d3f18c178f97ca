import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { TrackData } from '../../../../core/formats/index.ts';
import { keyframes, newEntityId } from '../../../authoring/index.ts';
import { Button, classes, Icon, type MenuEntry } from '../widgets/index.ts';
import type { Animating, Subject } from './animating.ts';
import { indicesInSight, useStretch } from './in-sight.ts';

/** In pixels, as the style sheet has them. */
const [LABELS, INSET, ROW] = [220, 12, 24];
/** In pixels. Less is a click. */
const DRAG_THRESHOLD = 3;
/** Seconds between the ruler's numbers, and between the moments that a drag snaps to. */
const RULINGS = [
  [0.05, 0.01],
  [0.1, 0.01],
  [0.25, 0.05],
  [0.5, 0.05],
  [1, 0.1],
  [5, 0.5],
  [10, 1],
  [60, 5],
  [600, 60],
] as const;
const LEAST_GAP = 56;

interface Point {
  readonly x: number;
  readonly y: number;
}

interface LanesProps {
  readonly animating: Animating;
  readonly subject: Subject;
  /** Pixels to a second. */
  readonly scale: number;
}

export function trackName({ target, component, field }: keyframes.TrackPlace): string {
  return `${target === undefined ? '' : `${target} › `}${component}${field ? `.${field}` : ''}`;
}

/** The ruler, and a row of keys for each track and for the events. */
export function Lanes({ animating, subject, scale }: LanesProps): VNode {
  const { data } = subject;
  const { spots, duration } = animating;
  const scroller = useRef<HTMLDivElement>(null);
  const sheet = useRef<HTMLDivElement>(null);
  const [box, setBox] = useState<readonly [Point, Point]>();
  const lanes = keyframes.lanesOf(data);
  const [gap, snap] = RULINGS.find(([seconds]) => seconds * scale >= LEAST_GAP) ?? RULINGS.at(-1)!;
  const length = Math.max(duration, keyframes.lastTimeOf(data)) + 1200 / scale;
  const xOf = (time: number): number => LABELS + INSET + time * scale;
  const [leftEnd, rightEnd] = useStretch(scroller);
  const drawn = [Math.max(leftEnd / scale, 0), Math.min(rightEnd / scale, length)] as const;
  const firstMark = Math.floor(drawn[0] / gap);
  const marks = Array.from({ length: Math.ceil(drawn[1] / gap) - firstMark }, (_, at) => firstMark + at);
  const find = keyframes.finderOf(spots);
  const isChosen = (lane: number, index: number): boolean => find(lane, index) >= 0;

  function pointOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = sheet.current!.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }
  const snapped = (time: number, event: MouseEvent): number =>
    keyframes.roundedTime(event.altKey ? time : Math.round(time / snap) * snap);
  const timeOf = (event: MouseEvent): number => snapped((pointOf(event).x - xOf(0)) / scale, event);

  /** The window hears it, since a key's element may be replaced on the way. Escape calls `end` with true. */
  function drag(
    start: PointerEvent,
    move: (event: PointerEvent) => void,
    end?: (isCancelled: boolean, hasMoved: boolean) => void,
  ): void {
    const page = sheet.current!.ownerDocument;
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    let hasMoved = false;
    const finish = (isCancelled: boolean): void => {
      listening.abort();
      end?.(isCancelled, hasMoved);
    };
    page.addEventListener(
      'pointermove',
      (event) => {
        hasMoved ||=
          Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) >= DRAG_THRESHOLD;
        if (hasMoved && animating.subject) move(event);
      },
      options,
    );
    page.addEventListener('pointerup', () => finish(false), options);
    page.addEventListener('pointercancel', () => finish(true), options);
    page.addEventListener(
      'keydown',
      (event) => {
        if (event.key !== 'Escape') return;
        event.preventDefault();
        finish(true);
      },
      options,
    );
  }

  function scrub(event: PointerEvent): void {
    animating.isPlaying.value = false;
    animating.seek(timeOf(event));
    drag(event, (moved) => animating.seek(timeOf(moved)));
  }

  function pressKey(event: PointerEvent, spot: keyframes.Spot): void {
    event.stopPropagation();
    if (event.button !== 0) return;
    // The key's own element may go, and would take the focus with it.
    event.preventDefault();
    sheet.current!.focus({ preventScroll: true });
    const others = spots.filter(({ lane, index }) => lane !== spot.lane || index !== spot.index);
    const wasChosen = others.length < spots.length;
    if (event.shiftKey || event.ctrlKey || event.metaKey)
      return animating.choose(wasChosen ? others : [...spots, spot]);
    const moving = wasChosen ? spots : [spot];
    const { time } = keyframes.itemsIn(data, spot.lane)[spot.index]!;
    const merge = newEntityId();
    animating.choose(moving);
    drag(
      event,
      (moved) => {
        const by = snapped(time + (moved.clientX - event.clientX) / scale, moved) - time;
        animating.change(
          moving.length > 1 ? 'Move keys' : 'Move a key',
          keyframes.withMoved(data, moving, by),
          merge,
        );
      },
      (isCancelled, hasMoved) => {
        if (isCancelled) animating.editor.workspace.cancel(merge);
        else if (!hasMoved) animating.choose([spot]);
      },
    );
  }

  function pressLane(event: PointerEvent): void {
    if (event.button !== 0) return;
    const from = pointOf(event);
    const kept = event.shiftKey ? spots : [];
    const isBetween = (value: number, a: number, b: number, slack: number): boolean =>
      value >= Math.min(a, b) - slack && value <= Math.max(a, b) + slack;
    animating.choose(kept);
    drag(
      event,
      (moved) => {
        const to = pointOf(moved);
        const caught = lanes.flatMap((lane, row) =>
          keyframes.itemsIn(data, lane).flatMap(({ time }, index) => {
            const isInside =
              isBetween(xOf(time), from.x, to.x, 5) && isBetween((row + 1.5) * ROW, from.y, to.y, 5);
            return isInside && !(event.shiftKey && isChosen(lane, index)) ? { lane, index } : [];
          }),
        );
        setBox([from, to]);
        animating.choose([...kept, ...caught]);
      },
      () => setBox(undefined),
    );
  }

  function addAt(lane: number, time: number): void {
    if (lane === keyframes.EVENTS)
      return animating.change('Add an event', keyframes.withItems(data, [[lane, { time, name: 'event' }]]));
    if (time !== animating.time.peek()) animating.seek(time);
    animating.key([lane], time);
  }

  function rowOf(lane: number): VNode {
    const track = data.tracks[lane];
    const name = track ? trackName(track) : 'Events';
    const problem = track && keyframes.trackProblem(subject.preview, subject.root, track);
    const items = keyframes.itemsIn(data, lane);
    const shown = indicesInSight(items, drawn, scale, (index) => isChosen(lane, index)).map(
      (index) => [items[index]!, index] as const,
    );
    return (
      <div key={lane} class="keys-row" role="group" aria-label={name}>
        <div class={classes('keys-label row', problem && 'faulty')} title={problem ?? name}>
          {problem && <Icon name="warning" size={14} />}
          <span class={classes('grow ellipsis', !track && 'muted')}>{name}</span>
          {track?.relative && (
            <span class="muted" title="Its values are added to the field's own.">
              ±
            </span>
          )}
          <Button
            icon={track ? 'keyframe' : 'add'}
            label={track ? `Key ${name}` : 'Add an event'}
            onClick={() => addAt(lane, keyframes.roundedTime(animating.time.peek()))}
          />
          <Button
            icon="more"
            label={`More for ${name}`}
            style={{ visibility: track ? undefined : 'hidden' }}
            onClick={(event) =>
              animating.editor.showMenu(event.currentTarget, menuOf(animating, subject, lane))
            }
          />
        </div>
        <div
          class="keys-lane"
          onPointerDown={pressLane}
          onDblClick={(event) => event.target === event.currentTarget && addAt(lane, timeOf(event))}
        >
          {track && items.length > 1 && (
            <div
              class="keys-span"
              style={{
                left: `${xOf(items[0]!.time) - LABELS}px`,
                width: `${(items.at(-1)!.time - items[0]!.time) * scale}px`,
              }}
            />
          )}
          {shown.map(([item, index]) => (
            <button
              key={index}
              type="button"
              class={classes(
                'keys-key',
                'name' in item ? 'event' : item.easing && (item.easing === 'step' ? 'stepped' : 'eased'),
              )}
              style={{ left: `${xOf(item.time) - LABELS}px` }}
              aria-label={`${'name' in item ? item.name : 'Key'} at ${item.time} s`}
              aria-pressed={isChosen(lane, index)}
              title={`${item.time} s: ${'name' in item ? item.name : JSON.stringify(item.value)}`}
              onPointerDown={(event) => pressKey(event, { lane, index })}
              onClick={(event) => event.detail === 0 && animating.choose([{ lane, index }])}
              onDblClick={() => animating.seek(item.time)}
            >
              {'name' in item && <span>{item.name}</span>}
            </button>
          ))}
        </div>
      </div>
    );
  }

  return (
    <div ref={scroller} class="scroll keys-scroll">
      <div
        ref={sheet}
        class="keys-sheet"
        tabIndex={-1}
        style={{ width: `${xOf(length)}px`, '--gap': `${gap * scale}px` }}
      >
        <div class="keys-row keys-top">
          <div class="keys-label row muted ellipsis" title={subject.file}>
            {subject.file.replace(/^content\//, '')}
          </div>
          <div class="keys-lane keys-ruler" role="group" aria-label="Ruler" onPointerDown={scrub}>
            {marks.map((at) => (
              <span key={at} style={{ left: `${xOf(at * gap) - LABELS}px` }}>
                {keyframes.roundedTime(at * gap)}
              </span>
            ))}
          </div>
        </div>
        {lanes.map(rowOf)}
        <div class="keys-row keys-rest">
          <div class="keys-label" />
          <div class="keys-lane" onPointerDown={pressLane} />
        </div>
        <div class="keys-beyond" style={{ left: `${xOf(duration)}px` }} />
        <Playhead animating={animating} xOf={xOf} />
        {box && (
          <div
            class="keys-box"
            style={{
              left: `${Math.min(box[0].x, box[1].x)}px`,
              top: `${Math.min(box[0].y, box[1].y)}px`,
              width: `${Math.abs(box[0].x - box[1].x)}px`,
              height: `${Math.abs(box[0].y - box[1].y)}px`,
            }}
          />
        )}
      </div>
    </div>
  );
}

function Playhead({
  animating,
  xOf,
}: {
  animating: Animating;
  xOf(this: void, time: number): number;
}): VNode {
  return (
    <div
      class={classes('keys-playhead', animating.isPosed.value && 'posed')}
      style={{ left: `${xOf(animating.time.value)}px` }}
    />
  );
}

function menuOf(animating: Animating, subject: Subject, lane: number): MenuEntry[] {
  const { data, preview, root } = subject;
  const track = data.tracks[lane]!;
  const replace = (name: string, ...tracks: TrackData[]): void =>
    animating.change(name, {
      data: { ...data, tracks: data.tracks.toSpliced(lane, 1, ...tracks) },
      spots: [],
    });
  const switched = keyframes.withRelative(preview, root, track, !track.relative);
  return [
    {
      title: 'Select its keys',
      run: () => animating.choose(track.keys.map((_, index) => ({ lane, index }))),
    },
    {
      title: 'Relative',
      checked: track.relative === true,
      disabled: !switched,
      run: () => replace('Change a track', switched!),
    },
    '-',
    { title: 'Delete the track', icon: 'trash', run: () => replace('Delete a track') },
  ];
}
