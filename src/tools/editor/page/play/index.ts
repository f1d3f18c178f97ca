import { effect } from '@preact/signals';
import type { Command, Editor } from '../api.ts';
import { Hindrances } from './hindrances.tsx';
import { PlayBar, TimelinePanel } from './panel.tsx';
import css from './play.css?inline';
import type { Player } from './player.ts';
import { exportRun, openReplay } from './replay-files.ts';
import { pathsGizmo } from './rerun.ts';

export { Player } from './player.ts';

/** A drag changes a document in each frame, and only its end is worth running. */
const SETTLE_MS = 250;

export function playPlugin(editor: Editor): void {
  const player = editor.play as Player;
  const position = (): number => (void player.revision.value, player.timeline?.position ?? 0);
  editor.addStyles(css);
  editor.addPanel({ id: 'timeline', title: 'Timeline', icon: 'history', component: TimelinePanel });
  editor.addBarItem({ id: 'play', bar: 'top', component: PlayBar });
  editor.addBarItem({ id: 'play.hindrances', bar: 'strip', component: Hindrances });
  editor.addGizmo(pathsGizmo(() => player.comparison.value, position));
  for (const command of commandsOf(editor, player, position)) editor.addCommand({ menu: 'Play', ...command });
  effect(() => {
    void [editor.project.value, editor.revision.value];
    const timer = setTimeout(() => void player.followEdits(), SETTLE_MS);
    return () => clearTimeout(timer);
  });
}

function commandsOf(editor: Editor, player: Player, position: () => number): Command[] {
  const is = (state: string): boolean => player.state.value === state;
  const running = { enabled: (): boolean => !is('stopped') && !player.busy.value };
  const [run, travel, files] = [
    { group: 'run', everywhere: true },
    { group: 'travel', everywhere: true, ...running },
    { group: 'files', ...running },
  ];
  return [
    {
      ...run,
      id: 'play.toggle',
      title: 'Play or stop',
      icon: 'play',
      shortcut: 'F5',
      run: () => (is('stopped') ? player.start() : player.stop()),
    },
    {
      ...run,
      id: 'play.scene',
      title: 'Play this scene',
      icon: 'scene',
      shortcut: 'Shift+F5',
      enabled: () => editor.document.value?.endsWith('.scene.json') === true,
      run: () => player.start({ scene: editor.document.value }),
    },
    {
      ...run,
      ...running,
      id: 'play.pause',
      title: 'Pause',
      icon: 'pause',
      shortcut: 'F7',
      checked: () => is('paused'),
      // Only "Play on from here" forgets ticks.
      run: () => (!is('paused') ? player.pause() : player.timeline!.done ? player.resume() : player.replay()),
    },
    {
      ...run,
      ...running,
      id: 'play.free',
      title: "Fly free of the game's camera",
      icon: 'fly',
      shortcut: 'F8',
      checked: () => player.free.value,
      run: () => (player.free.value = !player.free.value),
    },
    {
      ...travel,
      id: 'play.step',
      title: 'Step forward',
      icon: 'step',
      shortcut: 'F10',
      run: () => player.step(),
    },
    {
      ...travel,
      id: 'play.back',
      title: 'Step back',
      icon: 'stepBack',
      shortcut: 'F9',
      run: () => player.seek(position() - 1),
    },
    {
      ...travel,
      id: 'play.replay',
      title: 'Replay the recorded input',
      icon: 'play',
      checked: () => is('replaying'),
      run: () => (is('replaying') ? player.pause() : player.replay()),
    },
    {
      ...travel,
      id: 'play.playOn',
      title: 'Play on from here',
      icon: 'record',
      shortcut: 'Shift+F7',
      checked: () => is('playing'),
      run: () => (is('playing') ? player.pause() : player.resume()),
    },
    {
      group: 'files',
      id: 'play.openReplay',
      title: 'Open a replay…',
      icon: 'folder',
      run: () => openReplay(editor),
    },
    {
      ...files,
      id: 'play.saveReplay',
      title: 'Save the run as a replay…',
      icon: 'save',
      run: () => exportRun(editor, player.timeline!, false),
    },
    {
      ...files,
      id: 'play.exportTest',
      title: 'Export the run as a test…',
      icon: 'code',
      run: () => exportRun(editor, player.timeline!, true),
    },
  ];
}
