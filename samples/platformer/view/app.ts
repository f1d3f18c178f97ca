import { openSettings } from 'tickwright/saves';
import { openPreferences, openScreens, openUi, preferenceFields } from 'tickwright/ui';
import type { Frame } from 'tickwright/view';
import { THEME } from './look.ts';
import { Records } from './records.ts';

/** What every part of the view shares. */
export type App = ReturnType<typeof openApp>;

export function openApp(frame: Frame) {
  return {
    frame,
    ui: openUi(frame, { theme: THEME }),
    screens: openScreens(frame),
    preferences: openPreferences(frame, openSettings(frame.host, preferenceFields())),
    records: new Records(frame),
  };
}
