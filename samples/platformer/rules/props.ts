// Things that answer the fox's touch. Their colliders meet only the fox's layer, so any contact is with it.

import {
  boolean,
  ContactBegan,
  entity,
  number,
  script,
  Sprite,
  SpriteAnimator,
  timer,
  Transform2,
  type Entity,
  type Tick,
} from 'tickwright';
import { launch } from './fox.ts';
import { Finished, Fox, Helpless, Opened, Run } from './state.ts';
import { tell } from './tell.ts';

const foxOf = (tick: Tick): Entity => tick.one([Fox]);

export const Berry = script('Berry', {}).on(ContactBegan, (tick, _, __, berry) => {
  tick.write(Run).berries++;
  tell(tick, 'berry', berry);
  tick.despawn(berry);
});

export const Spring = script('Spring', { height: number(104, { min: 0, unit: 'px' }) }).on(
  ContactBegan,
  (tick, _, { height }, spring) => {
    const fox = foxOf(tick);
    if (tick.has(fox, Helpless)) return;
    launch(tick, fox, height, { cut: false });
    Object.assign(tick.write(spring, SpriteAnimator), { time: 0, speed: 1 });
    tell(tick, 'spring', spring);
  },
);

const Pressed = timer('Pressed', { seconds: 0.6, run: (tick, button) => tick.write(button, Sprite).frame-- });

export const Button = script('Button', { opens: entity() }).on(ContactBegan, (tick, _, { opens }, button) => {
  if (tick.has(button, Pressed)) return;
  tick.add(button, Pressed);
  tick.write(button, Sprite).frame++;
  tick.emit(Opened, { gate: opens });
  tell(tick, 'button', button);
});

/** Its picture is 48 pixels high, and stands on the ground. */
export const Lantern = script('Lantern', { lit: boolean() }).on(ContactBegan, (tick, _, self, lantern) => {
  const fox = foxOf(tick);
  if (tick.has(fox, Helpless)) return;
  const { x, y } = tick.get(lantern, Transform2);
  tick.write(fox, Fox).checkpoint = { x, y: y - 24 };
  if (self.lit) return;
  self.lit = true;
  tick.add(lantern, SpriteAnimator({ from: 1, to: 3, rate: 8 }));
  for (const glow of tick.childrenOf(lantern)) tick.setActive(glow, true);
  tell(tick, 'lantern', lantern);
});

export const Bell = script('Bell', {}).on(ContactBegan, (tick, _, __, bell) => {
  const fox = foxOf(tick);
  if (tick.has(fox, Helpless)) return;
  tick.add(fox, Helpless);
  tick.write(Run).phase = 'finished';
  tick.write(bell, SpriteAnimator).speed = 1;
  tell(tick, 'bell', bell);
  tick.emit(Finished);
});
