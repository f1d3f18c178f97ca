import { playbackOf, type Project } from '../../runtime/game/index.ts';
import { parseReplay, Recorder, type Replay } from '../../sim/replay/index.ts';
import { faultOf, type Fault } from './faults.ts';
import { firstFault, start, type Run } from './run.ts';
import { repeatWatched } from './watchdog.ts';

/** Records a run, up to and with a tick that throws. */
export function record(project: Project, { origin, inputs }: Run): Replay {
  const provenance = { project: project.id, fingerprint: project.fingerprint };
  let recorder: Recorder | undefined;
  try {
    let done = 0;
    repeatWatched(() => {
      if (recorder) recorder.step(inputs[done++]);
      else recorder = new Recorder(start(project, origin), provenance, origin);
      return done < inputs.length;
    });
  } catch (thrown) {
    faultOf(thrown);
  }
  const { tickRate, rules } = project;
  // A game that throws as it starts leaves nothing for a recorder to watch.
  const empty = { ticks: 0, hash: null, inputs: [], hashEvery: 1, hashes: [] };
  return (
    recorder?.replay() ?? {
      format: 'tickwright-replay',
      version: 1,
      ...provenance,
      tickRate,
      start: origin,
      actions: rules.actions.layout,
      ...empty,
    }
  );
}

export function faultInReplay(project: Project, replay: Replay): Fault | undefined {
  return firstFault(
    () => playbackOf(project, replay),
    (playback) => (playback.done ? undefined : playback.step()),
  );
}

/** Plays a replay, given as the JSON of its file, and throws at the first exception, NaN, broken invariant or endless tick. */
export function checkReplay(project: Project, replay: object): void {
  const fault = faultInReplay(project, parseReplay(JSON.stringify(replay)));
  if (fault) throw fault.error;
}
