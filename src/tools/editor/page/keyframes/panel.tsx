import { useSignalEffect } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { KeyframesData } from '../../../../core/formats/index.ts';
import { keyframes } from '../../../authoring/index.ts';
import type { PanelProps } from '../api.ts';
import { Button, Empty, Separator, TextField, Toolbar, type MenuEntry } from '../widgets/index.ts';
import type { Animating, Subject } from './animating.ts';
import { Details } from './details.tsx';
import { Lanes, trackName } from './lanes.tsx';

/** Pixels to a second. */
const SCALES = [4, 10, 25, 60, 120, 240, 400, 700, 1400];
/** What is taken to be in sight, in pixels, for choosing the first scale. */
const USUAL_WIDTH = 500;
const MOST_DESCENDANTS = 60;

export function KeyframesPanel({
  animating,
  visible,
}: { animating: Animating } & Pick<PanelProps, 'visible'>): VNode {
  const { editor, subject } = animating;
  const selected = editor.selection.value.at(-1);
  const data = animating.data.value;
  // An edit of the scene may mend a track, or break it.
  void editor.revision.value;
  useSignalEffect(() => void (visible.value || animating.stop()));
  useEffect(() => () => animating.stop(), []);
  if (subject) return <Workbench key={subject.file} animating={animating} subject={subject} />;
  if (editor.viewport.game.value) return <Empty icon="keyframe" title="Stop the game to edit keyframes" />;
  if (typeof data === 'string')
    return (
      <Empty icon="warning" title="These keyframes can't be opened">
        {data}
      </Empty>
    );
  if (animating.file.value) return <Empty icon="keyframe" title="Opening the keyframes…" />;
  if (selected === undefined) return <Empty icon="keyframe" title="Select an entity to animate" />;
  return (
    <Empty icon="keyframe" title={`${editor.preview.value?.labelOf(selected)} has no keyframes`}>
      <p>Make a file of them, or give it a KeyframePlayer with one that the project has.</p>
      <Button variant="primary" icon="add" onClick={() => editor.run('keyframes.new')}>
        New keyframes…
      </Button>
    </Empty>
  );
}

function Workbench({ animating, subject }: { animating: Animating; subject: Subject }): VNode {
  const { editor, duration } = animating;
  const { data } = subject;
  const element = useRef<HTMLDivElement>(null);
  const [zoom, setZoom] = useState(() =>
    Math.max(
      0,
      SCALES.findLastIndex((scale) => scale * Math.max(duration, 2) <= USUAL_WIDTH),
    ),
  );
  useSignalEffect(() =>
    animating.isPlaying.value ? play(animating, element.current!.ownerDocument.defaultView!) : undefined,
  );
  const set = (name: string, changes: Partial<KeyframesData>): void =>
    animating.change(name, { data: { ...data, ...changes }, spots: animating.spots });

  function setLength(text: string): void {
    const seconds = text.trim() === '' ? undefined : secondsIn(text);
    const least = data.events?.reduce((latest, { time }) => Math.max(latest, time), 0) ?? 0;
    if (seconds === undefined || seconds >= least) set('Change the length', { duration: seconds });
    else
      editor.notify(
        `Give a length of at least ${least} s, or leave it empty to end at the last key.`,
        'warn',
      );
  }

  return (
    <div ref={element} class="column">
      <Toolbar label="Keyframes">
        <Button
          icon={animating.isPlaying.value ? 'pause' : 'play'}
          label={animating.isPlaying.value ? 'Pause the preview' : 'Preview'}
          onClick={() => editor.run('keyframes.play')}
        />
        <Button
          icon="stop"
          label="Back to the scene's own values"
          disabled={!animating.isPosed.value}
          onClick={() => animating.stop()}
        />
        <TimeField animating={animating} />
        <span class="muted">of</span>
        <TextField
          class="keys-seconds"
          label="Length"
          value={data.duration === undefined ? '' : `${data.duration} s`}
          placeholder={`${duration} s`}
          onCommit={setLength}
        />
        <Separator />
        <Button
          icon="loop"
          variant="quiet"
          pressed={data.loop === true}
          onClick={() => set('Change the looping', { loop: !data.loop || undefined })}
        >
          Loop
        </Button>
        <Button
          icon="pingPong"
          variant="quiet"
          pressed={data.pingPong === true}
          onClick={() => set('Change the looping', { pingPong: !data.pingPong || undefined })}
        >
          Ping-pong
        </Button>
        <Separator />
        <Button
          icon="add"
          onClick={(event) => editor.showMenu(event.currentTarget, trackMenu(animating, subject))}
        >
          Add a track
        </Button>
        <Button
          icon="keyframe"
          title="Give every track a key of its present value (K)"
          disabled={data.tracks.length === 0}
          onClick={() => editor.run('keyframes.key')}
        >
          Key all
        </Button>
        <span class="grow" />
        <Button icon="zoomOut" label="Zoom out" disabled={zoom === 0} onClick={() => setZoom(zoom - 1)} />
        <Button
          icon="zoomIn"
          label="Zoom in"
          disabled={zoom === SCALES.length - 1}
          onClick={() => setZoom(zoom + 1)}
        />
      </Toolbar>
      <div class="keys-body grow">
        <Lanes animating={animating} subject={subject} scale={SCALES[zoom]!} />
        <Details animating={animating} subject={subject} />
      </div>
    </div>
  );
}

function TimeField({ animating }: { animating: Animating }): VNode {
  function seek(text: string): void {
    const seconds = secondsIn(text);
    if (seconds >= 0) animating.seek(seconds);
    else animating.editor.notify('Give a time in seconds, such as 0.5.', 'warn');
  }
  return (
    <TextField
      class="keys-seconds"
      label="Playhead"
      value={`${keyframes.roundedTime(animating.time.value)} s`}
      onCommit={seek}
    />
  );
}

/** NaN unless it is a number from 0, with or without its unit. */
function secondsIn(text: string): number {
  return keyframes.roundedTime(
    Number(/^\s*(\d{1,6}(?:[.,]\d*)?|[.,]\d+)\s*s?\s*$/.exec(text)?.[1]!.replace(',', '.')),
  );
}

/** Moves the playhead at each frame, as a run would. It returns what stops that. */
function play(animating: Animating, view: Window): () => void {
  let travelled: number | undefined;
  let last = view.performance.now();
  let request = view.requestAnimationFrame(function advance() {
    const { duration, subject } = animating;
    const cycle = subject?.data.pingPong ? 2 * duration : duration;
    const now = view.performance.now();
    travelled ??= animating.time.peek() < duration ? animating.time.peek() : 0;
    travelled += (now - last) / 1000;
    last = now;
    const loops = subject?.data.loop && cycle > 0;
    const time = loops ? travelled % cycle : Math.min(travelled, cycle);
    animating.seek(time > duration ? cycle - time : time);
    if (loops || travelled < cycle) request = view.requestAnimationFrame(advance);
    else animating.isPlaying.value = false;
  });
  return () => view.cancelAnimationFrame(request);
}

/** The selected entity's fields, and then those of the player and its other descendants. */
function trackMenu(animating: Animating, { preview, root, data }: Subject): MenuEntry[] {
  const taken = new Set(data.tracks.map(trackName));
  const entriesOf = (path: string): MenuEntry[] => {
    const target = keyframes.targetFor(preview, root, path);
    return Array.from(keyframes.keyableFields(preview, path), ([component, fields]) => ({
      title: component,
      items: fields.map((field) => ({
        title: field,
        disabled: taken.has(trackName({ target, component, field })),
        run: () =>
          animating.key([data.tracks.length], undefined, {
            ...data,
            tracks: [...data.tracks, { target, component, field, keys: [] }],
          }),
      })),
    }));
  };
  const selected = animating.editor.selection.peek().at(-1)!;
  const family = [root];
  for (const path of family)
    family.push(...preview.childrenOf(path).slice(0, MOST_DESCENDANTS - family.length));
  const others = family
    .filter((path) => path !== selected)
    .map((path) => ({ title: preview.labelOf(path), icon: 'entity' as const, items: entriesOf(path) }));
  return [
    ...entriesOf(selected),
    ...(others.length > 0 ? ['-' as const] : []),
    ...others.filter(({ items }) => items.length > 0),
  ];
}
