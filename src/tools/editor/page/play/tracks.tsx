import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { inputLanes } from '../../../authoring/index.ts';
import { Button } from '../widgets/index.ts';
import { Bars, Curve, RulerMarks, shareOf, type Span } from './lanes.tsx';
import type { TimelineProps } from './moment.tsx';

/** The whole run is shown with room to grow, in steps of this many seconds. */
const ROOM_SECONDS = 5;
const NARROWEST_TICKS = 20;

/** The ruler and the lanes beneath it. Dragging anywhere on them scrubs, and the wheel with Control zooms. */
export function Tracks({ player, timeline }: TimelineProps): VNode {
  const { position, length, firstTick } = timeline;
  const { tickRate } = timeline.simulation;
  const ruler = useRef<HTMLDivElement>(null);
  const [zoomed, setZoomed] = useState<Span>();
  const [rulerWidth, setRulerWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setRulerWidth(entry!.contentRect.width));
    observer.observe(ruler.current!);
    return () => observer.disconnect();
  }, []);
  const room = ROOM_SECONDS * tickRate;
  const whole = { from: 0, to: (Math.floor(length / room) + 1) * room };
  const span = zoomed && player.state.value === 'paused' ? zoomed : whole;

  const positionAt = ({ clientX }: MouseEvent): number => {
    const { left, width } = ruler.current!.getBoundingClientRect();
    return span.from + ((clientX - left) / width) * (span.to - span.from);
  };
  const onPointerDown = (event: PointerEvent): void => {
    if (event.button !== 0 || !(event.target as Element).closest('.play-track')) return;
    ruler.current!.setPointerCapture(event.pointerId);
    ruler.current!.focus();
    event.preventDefault();
    player.seek(positionAt(event));
  };
  const onWheel = (event: WheelEvent): void => {
    const zooms = event.ctrlKey || event.metaKey || ruler.current!.contains(event.target as Node);
    const slide = event.shiftKey ? event.deltaX || event.deltaY : event.deltaX;
    if (!zooms && slide === 0) return;
    event.preventDefault();
    const at = positionAt(event);
    const scaled = (span.to - span.from) * (slide === 0 ? 1.002 ** event.deltaY : 1);
    const width = Math.min(Math.max(scaled, NARROWEST_TICKS), whole.to);
    const from = Math.min(Math.max(at + (slide / 1000 - shareOf(span, at)) * width, 0), whole.to - width);
    setZoomed(width < whole.to ? { from, to: from + width } : undefined);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const stride = event.shiftKey ? tickRate : 1;
    const to = { ArrowLeft: position - stride, ArrowRight: position + stride, Home: 0, End: length }[
      event.key
    ];
    if (to === undefined) return;
    event.preventDefault();
    player.seek(to);
  };

  const percent = (at: number): string => `${100 * Math.min(Math.max(shareOf(span, at), 0), 1)}%`;
  const style = { '--now': percent(position), '--end': percent(length) };
  return (
    <div class="play-tracks scroll grow" style={style} onPointerDown={onPointerDown} onWheel={onWheel}>
      <div class="play-lane play-ruler">
        <span class="play-label" />
        <div
          ref={ruler}
          class="play-track"
          role="slider"
          aria-label="Tick"
          aria-valuemin={firstTick}
          aria-valuemax={firstTick + length}
          aria-valuenow={firstTick + position}
          tabIndex={0}
          onKeyDown={onKeyDown}
          onPointerMove={(event) =>
            event.currentTarget.hasPointerCapture(event.pointerId) && player.seek(positionAt(event))
          }
        >
          <RulerMarks span={span} tickRate={tickRate} width={rulerWidth} />
        </div>
      </div>
      {player.plots.value.map((plot) => (
        <Lane
          key={plot.label}
          sort="plot"
          label={plot.label}
          onRemove={() => (player.plots.value = player.plots.value.filter((other) => other !== plot))}
        >
          <Curve history={plot.history} span={span} />
        </Lane>
      ))}
      {Object.entries({ input: inputLanes(timeline), event: timeline.events.spans }).flatMap(
        ([sort, lanes]) =>
          Array.from(lanes, ([name, spans]) => (
            <Lane key={sort + name} sort={sort} label={name}>
              <Bars spans={spans} span={span} />
            </Lane>
          )),
      )}
    </div>
  );
}

function Lane(props: { sort: string; label: string; onRemove?(): void; children: ComponentChildren }): VNode {
  return (
    <div class={`play-lane play-${props.sort}`} role="group" aria-label={`${props.label}, ${props.sort}`}>
      <span class="play-label" title={props.label}>
        <span class="ellipsis grow">{props.label}</span>
        {props.onRemove && (
          <Button icon="close" label={`Stop plotting ${props.label}`} onClick={props.onRemove} />
        )}
      </span>
      <div class="play-track">{props.children}</div>
    </div>
  );
}
