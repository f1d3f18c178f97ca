import { component, integer, rules, system, Text, Transform2, write } from 'tickwright';
import { COUNT, FONT_SIZE, placeOf, SIZE, textOf } from './workload.ts';

const Counter = component('Counter', { label: integer(), ticks: integer() });

export default rules({
  start(tick) {
    for (let label = 0; label < COUNT; label++) {
      const { x, y } = placeOf(label);
      tick.spawn(
        Transform2({ x: x - SIZE / 2, y: SIZE / 2 - y }),
        Text({ text: textOf(label, 0), size: FONT_SIZE, pivot: { x: 0, y: 1 } }),
        Counter({ label }),
      );
    }
  },
  systems: [
    system('count', [write(Text), write(Counter)], (_, text, counter) => {
      text.text = textOf(counter.label, ++counter.ticks);
    }),
  ],
});
