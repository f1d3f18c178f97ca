import { group, rules } from 'tickwright';
import { Controls, readControls, SetHandling } from './controls.ts';
import { falling } from './falling.ts';
import { invariants } from './invariants.ts';
import { count, linger, Play, sweep, Watch } from './round.ts';
import { award } from './scoring.ts';
import { runTape } from './tape.ts';

export default rules({
  actions: Controls,
  commands: [Play, Watch, SetHandling],
  start: (tick) => tick.pause('round'),
  systems: [group('round', [readControls, runTape, count, ...falling, award, linger, sweep])],
  invariants,
});
