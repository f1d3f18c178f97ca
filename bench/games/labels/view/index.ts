import { Text } from 'tickwright';
import { view } from 'tickwright/view';
import { SIZE } from '../rules/workload.ts';

export default view({
  screen: { width: SIZE, height: SIZE, scaling: 'fit' },
  start({ game }) {
    Object.assign(globalThis, {
      allTexts: () => game.all([Text]).map((entity) => game.get(entity, Text).text),
    });
  },
});
