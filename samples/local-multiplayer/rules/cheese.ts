import {
  ContactStayed,
  onContact,
  Sprite,
  tag,
  timer,
  Transform2,
  tween,
  type Entity,
  type Tick,
} from 'tickwright';
import { MOST_CARRIED, Mouse, Nest, tell } from './state.ts';

export const Cheese = tag('Cheese');

const Taken = timer('Taken', { seconds: 14, run: restock });

export function restock(tick: Tick, wedge: Entity): void {
  if (tick.has(wedge, Taken)) tick.remove(wedge, Taken);
  tick.write(wedge, Sprite).visible = true;
  tween(tick, wedge, Transform2, {
    from: { scaleX: 0.2, scaleY: 0.2 },
    to: { scaleX: 1, scaleY: 1 },
    seconds: 0.3,
    easing: 'outBack',
  });
}

export const cheese = [
  // A mouse may be standing on a wedge when it comes back, or when it is robbed.
  onContact('take', ContactStayed, Mouse, Cheese, (tick, mouse, wedge) => {
    if (tick.has(wedge, Taken) || tick.get(mouse, Mouse).carried === MOST_CARRIED) return;
    tick.write(mouse, Mouse).carried++;
    tick.write(wedge, Sprite).visible = false;
    tick.add(wedge, Taken);
    tell(tick, 'take', mouse);
  }),
  onContact('store', ContactStayed, Mouse, Nest, (tick, mouse, nest) => {
    const self = tick.write(mouse, Mouse);
    if (self.carried === 0 || self.player !== tick.get(nest, Nest).player) return;
    self.stored += self.carried;
    self.carried = 0;
    tell(tick, 'store', mouse);
  }),
];
