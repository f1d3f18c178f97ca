import type { mount } from '../../../hosts/browser/index.ts';
import type { playbackOf } from '../../../runtime/game/index.ts';
import type { View3 } from '../../../view/screens/index.ts';
import type { pathTracing } from '../../../view/tracing/index.ts';

interface Entry {
  readonly pathTracing: typeof pathTracing;
  readonly playbackOf: typeof playbackOf;
  readonly mount: typeof mount;
  readonly project: Parameters<typeof mount>[1];
}

export interface Picture {
  readonly width: number;
  readonly height: number;
  /** RGBA with straight alpha, top row first. */
  readonly pixels: Uint8Array;
  readonly backend: string;
  readonly hash: string;
}

/** An exception, as plain data. An engine error has the last three fields. */
export interface PageError {
  readonly message: string;
  /** Its own, after those of its causes. */
  readonly stack: string;
  readonly code?: string;
  readonly problem?: string;
  readonly remedy?: string;
}

export interface ShotRequest {
  /** The address of a module that exports an `Entry`. */
  readonly entry: string;
  readonly ticks: number;
  /** How many paths to trace for each pixel, if the picture is to be traced. */
  readonly trace: number | undefined;
  /** `mount`'s options, as JSON, which crosses to the page far faster than a long replay's objects. */
  readonly options: string;
}

/** Runs in the page, where it is sent as text, so it can use nothing else in this file. */
export async function shootInPage({
  entry,
  ticks,
  trace,
  options,
}: ShotRequest): Promise<Picture | PageError> {
  const { ticked, traced } = globalThis as unknown as Record<
    'ticked' | 'traced',
    (done: number) => Promise<void>
  >;
  try {
    const loaded = (await import(/* @vite-ignore */ entry)) as Entry;
    const element = document.querySelector('main')!;
    const faults: unknown[] = [];
    const onError = (fault: unknown): void => void faults.push(fault);
    const { replay, content, viewpoint, ...start } = JSON.parse(options);
    const project = { ...loaded.project, ...content };
    const tracing = trace && loaded.pathTracing({ enabled: false, samples: trace, onProgress: traced });
    if (tracing) {
      const view = await project.view?.();
      const { effects = [], features = [] } = (view ?? {}) as View3;
      if (!view?.solids) {
        const remedy = 'Leave out --trace, which is for meshes.';
        return { message: 'There is nothing to trace in a 2D view.', remedy, code: 'usage', stack: '' };
      }
      project.view = async () => ({
        ...view,
        effects: [...effects, tracing],
        features: [...features, tracing.feature],
      });
    }
    const playback = replay && loaded.playbackOf(project, replay);
    const game = loaded.mount(element, project, { ...start, playback, manual: true, onError });
    await game.ready;
    if (viewpoint) game.viewpoint = viewpoint;
    for (let done = 0; done < ticks; done += 60) {
      await game.step(Math.min(60, ticks - done));
      await ticked(done);
    }
    if (tracing) tracing.enabled = true;
    const { width, height, pixels } = await game.capture();
    if (faults.length > 0) throw faults[0];
    return {
      width,
      height,
      pixels: new Uint8Array(pixels),
      backend: String(game.backend),
      hash: game.hash(),
    };
  } catch (thrown) {
    if (!(thrown instanceof Error)) return { message: String(thrown), stack: '', code: 'game-threw' };
    const { message, code, problem, remedy } = thrown as Error & Partial<PageError>;
    const stacks: string[] = [];
    for (let error: unknown = thrown; error instanceof Error && stacks.length < 8; error = error.cause)
      stacks.unshift(error.stack ?? '');
    return { message, stack: stacks.join('\n'), code, problem, remedy };
  }
}
