import { rules } from 'tickwright';
import { Controls } from './controls.ts';
import { spawnDay, turnSun } from './day.ts';
import { spawnKeeper, walk } from './keeper.ts';
import { spawnLanterns, ToggleLantern } from './lanterns.ts';

export default rules({
  actions: Controls,
  commands: [ToggleLantern],
  start(tick) {
    spawnDay(tick);
    spawnLanterns(tick);
    spawnKeeper(tick);
  },
  systems: [walk, turnSun],
});
