import { playbackOf, type Project } from '../../runtime/game/index.ts';
import { parseReplay, Recorder, type Replay } from '../../sim/replay/index.ts';
import { faultOf, inspect, type Fault } from './faults.ts';
import { start, type Run } from './run.ts';

/** Records a run, up to and with a tick that throws. */
export function record(project: Project, { origin, inputs }: Run): Replay {
  const provenance = { project: project.id, fingerprint: project.fingerprint };
  let recorder: Recorder | undefined;
  try {
    recorder = new Recorder(start(project, origin), provenance, origin);
    for (const input of inputs) recorder.step(input);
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
  try {
    const playback = playbackOf(project, replay);
    const { simulation } = playback;
    let fault = inspect(simulation, simulation.startEvents);
    while (!fault && !playback.done) fault = inspect(simulation, playback.step().events);
    return fault;
  } catch (thrown) {
    return faultOf(thrown);
  }
}

/** Plays a replay, given as the JSON of its file, and throws at the first exception, NaN or broken invariant. */
export function checkReplay(project: Project, replay: object): void {
  const fault = faultInReplay(project, parseReplay(JSON.stringify(replay)));
  if (fault) throw fault.error;
}
