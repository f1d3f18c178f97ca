import type { Outlook } from 'tickwright';
import { openSaves, openSettings } from 'tickwright/saves';
import { openPreferences, openScreens, openUi, preferenceFields } from 'tickwright/ui';
import type { Frame } from 'tickwright/view';
import { Journal, mapOf, summaryOf, toolsOf, type Action } from '../panels/index.ts';
import { THEME } from './look.ts';
import { MapCamera } from './map/camera.ts';
import { Cursor } from './map/cursor.ts';
import { openSounds } from './sounds.ts';

/** What every part of the view shares. None of it is simulated or saved. */
export type App = ReturnType<typeof openApp>;

export function openApp(frame: Frame) {
  const ui = openUi(frame, { theme: THEME, space: 'canvas' });
  const play = openSounds(frame, ui);
  const journal = new Journal(frame);
  let loads = 0;

  /** The world changes ten times a second, so most frames can show the last answer again. */
  function watch<Value>(ask: (world: Outlook) => Value): () => Value {
    let last: { tick: number; loads: number; value: Value } | undefined;
    return () => {
      if (last?.tick !== frame.tick || last.loads !== loads)
        last = { tick: frame.tick, loads, value: ask(frame.game) };
      return last.value;
    };
  }

  const map = watch(mapOf);
  const camera = new MapCamera(frame, map);
  const cursor = new Cursor(map, watch(toolsOf), camera);

  return {
    frame,
    ui,
    screens: openScreens(frame),
    saves: openSaves(frame.host, { summary: summaryOf }),
    preferences: openPreferences(frame, openSettings(frame.host, preferenceFields())),
    journal,
    map,
    camera,
    cursor,
    play,
    watch,

    /** Sends a command, and shows the rules' reason if they refuse it. */
    order({ command, args }: Action): void {
      frame.send(command, args, {
        reply(outcome) {
          play(outcome.ok ? 'done' : 'refused');
          if (!outcome.ok) journal.notify(outcome.message);
        },
      });
    },

    /** After a load or a fresh start, which put another world in this one's place. */
    forget(): void {
      loads++;
      journal.clear();
      cursor.toolKey = undefined;
    },
  };
}
