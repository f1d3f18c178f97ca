import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { PanelProps } from '../api.ts';
import { Button, Empty, Toolbar } from '../widgets/index.ts';
import { usePolled } from './polling.ts';
import { profileOf, type Profile } from './profile.ts';

const FRAMES = 180;
/** The chart's top is the first of these that holds its frames. */
const SCALES_MS = [1, 2, 4, 8, 16, 32, 64, 128];

export function ProfilerPanel({ editor, visible }: PanelProps): VNode {
  const [isFrozen, setFrozen] = useState(false);
  const measured = usePolled(() => {
    const game = editor.play.game.peek();
    const profiler = game?.profiler;
    const profile = profiler && profileOf(profiler.events(), FRAMES);
    if (!profile?.frames.length) return undefined;
    const { draws, quads, meshes } = game!.stats ?? {};
    const counts = {
      Entities: game!.world.entityCount,
      Draws: draws,
      Sprites: quads,
      Triangles: meshes?.triangles,
    };
    return { profile, profiler: profiler!, counts };
  }, visible.value && !isFrozen);
  if (!measured)
    return (
      <Empty icon="chart" title="Nothing has been measured">
        Play the game with this panel open, to see what each system costs.
      </Empty>
    );

  const { profile, profiler, counts } = measured;
  function exportTrace(): void {
    const href = URL.createObjectURL(new Blob([JSON.stringify(profiler.toChromeTrace())]));
    Object.assign(document.createElement('a'), { href, download: 'trace.json' }).click();
    URL.revokeObjectURL(href);
  }
  return (
    <div class="column">
      <Toolbar label="Profiler">
        <Button variant="quiet" icon="pause" pressed={isFrozen} onClick={() => setFrozen(!isFrozen)}>
          Freeze
        </Button>
        <Button
          variant="quiet"
          icon="export"
          title="For Perfetto, or Chrome's Performance panel"
          onClick={exportTrace}
        >
          Export trace
        </Button>
        <span class="grow" />
        {Object.entries(counts).map(
          ([name, count]) => Boolean(count) && <Figure name={name} value={count!.toLocaleString('en')} />,
        )}
      </Toolbar>
      <div class="profiler-body grow">
        <Chart frames={profile.frames} />
        <div class="scroll" role="group" aria-label="Cost by system" tabIndex={0}>
          <table class="table">
            <thead>
              <tr>
                <th>System</th>
                <th>Mean ms</th>
                <th>Worst ms</th>
                <th class="text">Share</th>
              </tr>
            </thead>
            <tbody>
              {profile.costs.map(({ name, mean, worst, share }) => (
                <tr key={name}>
                  <td>{name}</td>
                  <td>{mean.toFixed(3)}</td>
                  <td>{worst.toFixed(1)}</td>
                  <Share share={share} />
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      </div>
    </div>
  );
}

export function Figure({ name, value }: { name: string; value: string }): VNode {
  return (
    <span class="figure">
      <span class="muted">{name}</span> {value}
    </span>
  );
}

export function Share({ share }: { share: number }): VNode {
  return (
    <td class="share">
      <div class="row">
        <span class="share-bar grow" style={{ '--share': `${100 * share}%` }} />
        <span>{Math.round(100 * share)}%</span>
      </div>
    </td>
  );
}

function Chart({ frames }: Pick<Profile, 'frames'>): VNode {
  const totals = frames.map(({ ticks, view }) => ticks + view).sort((a, b) => a - b);
  // One slow frame must not flatten the rest.
  const usual = totals[Math.floor(totals.length * 0.95)]!;
  const top = SCALES_MS.find((ms) => ms >= usual) ?? SCALES_MS.at(-1)!;
  const bars = (heightOf: (frame: Profile['frames'][number]) => number): string =>
    frames.map((frame, i) => `M${FRAMES - frames.length + i} ${top}v${-heightOf(frame)}h1V${top}z`).join('');
  const mean = (part: 'ticks' | 'view'): string =>
    `${(frames.reduce((ms, frame) => ms + frame[part], 0) / frames.length).toFixed(2)} ms`;
  return (
    <div class="frame-chart column">
      <div class="row">
        <span class="muted grow">{top} ms</span>
        <span class="key ticks" />
        <Figure name="Ticks" value={mean('ticks')} />
        <span class="key view" />
        <Figure name="View" value={mean('view')} />
      </div>
      <svg
        class="grow"
        role="img"
        aria-label="Processor time of the latest frames"
        viewBox={`0 0 ${FRAMES} ${top}`}
        preserveAspectRatio="none"
      >
        <path class="view" d={bars(({ ticks, view }) => ticks + view)} />
        <path class="ticks" d={bars(({ ticks }) => ticks)} />
      </svg>
    </div>
  );
}
