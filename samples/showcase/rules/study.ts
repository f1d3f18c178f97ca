import {
  boolean,
  command,
  findEntity,
  includeInactive,
  loadScene,
  resource,
  tag,
  unloadScene,
  type Tick,
} from 'tickwright';
import { content } from '#content';

/** What is put away while the player is in the study. */
export const Outdoors = tag('Outdoors');
export const Study = resource('Study', { isEntered: boolean(), isLampLit: boolean(true) });

export const isIndoors = (tick: Tick) => tick.get(Study).isEntered;

function showLamp(tick: Tick) {
  const lamp = findEntity(tick, 'lampLight');
  if (lamp !== null) tick.setActive(lamp, tick.get(Study).isLampLit);
}

function enter(tick: Tick) {
  loadScene(tick, content.study.room);
  showLamp(tick);
  // The scene's camera is for the editor and for pictures. In play, the view steers one of its own.
  tick.despawn(findEntity(tick, 'camera')!);
}

export const UseDoor = command('useDoor', {}, (tick) => {
  const enters = (tick.write(Study).isEntered = !isIndoors(tick));
  for (const entity of tick.all([Outdoors, includeInactive])) tick.setActive(entity, !enters);
  if (enters) enter(tick);
  else unloadScene(tick, content.study.room);
});

export const SetLamp = command('setLamp', { isLit: boolean() }, (tick, { isLit }) => {
  tick.write(Study).isLampLit = isLit;
  showLamp(tick);
});
