import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { PanelProps } from '../api.ts';
import { CameraCaption, Compass } from './compass.tsx';
import { Display } from './display.ts';
import { TRACED_SAMPLES } from './effects.ts';
import type { ViewportState } from './state.ts';
import { ViewportBar } from './toolbar.tsx';

export function ViewportPanel({ editor, visible }: PanelProps): VNode {
  const state = editor.viewport as ViewportState;
  const element = useRef<HTMLDivElement>(null);
  const scene = useRef<HTMLCanvasElement>(null);
  const overlay = useRef<HTMLCanvasElement>(null);
  const holder = useRef<HTMLDivElement>(null);
  const [display, setDisplay] = useState<Display>();
  const game = state.game.value;
  const isCovered = game !== undefined && !game.free.value;
  const fault = display?.fault.value;

  useLayoutEffect(() => {
    const made = new Display(state, {
      element: element.current!,
      scene: scene.current!,
      overlay: overlay.current!,
      visible,
    });
    setDisplay(made);
    return () => made.dispose();
  }, [state]);

  useLayoutEffect(() => {
    if (game) holder.current!.append(game.element);
    return () => game?.element.remove();
  }, [game?.element]);

  return (
    <div class="column">
      <ViewportBar state={state} />
      <div class="viewport">
        <div
          ref={element}
          class="viewport-scene"
          role="application"
          aria-label="Scene"
          tabIndex={0}
          inert={isCovered}
          style={{ cursor: state.editable && state.tools.get(state.tool.value)?.cursor }}
        >
          <canvas ref={scene} />
        </div>
        {/* It keeps its size while it is out of sight, so that the game's view isn't resized. */}
        <div ref={holder} class="viewport-game" style={{ visibility: isCovered ? 'visible' : 'hidden' }} />
        <canvas ref={overlay} class="viewport-overlay" aria-hidden="true" />
        {!isCovered && editor.source.value && <CameraCaption state={state} />}
        {!isCovered && editor.source.value && state.dimensions.value === '3d' && <Compass state={state} />}
        {!isCovered && state.dimensions.value === '3d' && <TracedCount state={state} />}
        {fault && !isCovered && (
          <p class="viewport-fault" role="alert">
            The scene can’t be drawn. {fault}
          </p>
        )}
      </div>
    </div>
  );
}

function TracedCount({ state }: { readonly state: ViewportState }): VNode | null {
  if (!state.traces.value) return null;
  return (
    <span class="viewport-caption viewport-traced">
      {state.traced.value} of {TRACED_SAMPLES} paths
    </span>
  );
}
