import { rules } from 'tickwright';
import { Controls } from './controls.ts';
import { spawnDay, turnSun } from './day.ts';
import { spawnKeeper, walk } from './keeper.ts';
import { spawnLanterns, ToggleLantern } from './lanterns.ts';
import { SetLamp, UseDoor } from './study.ts';

export default rules({
  actions: Controls,
  commands: [ToggleLantern, UseDoor, SetLamp],
  start(tick) {
    spawnDay(tick);
    spawnLanterns(tick);
    spawnKeeper(tick);
  },
  systems: [walk, turnSun],
});
