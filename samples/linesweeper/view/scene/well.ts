// The well's walls, the trays beside it, and the gauge of the lines to the next level.

import { childOf, Color, damp, DrawGroup, Shape, Transform2, type Entity } from 'tickwright';
import { LINES_A_LEVEL } from '../../rules/scoring.ts';
import { isUnderWay, Round, Score, Well } from '../../rules/state.ts';
import { HEIGHT, stackHeight, WIDTH } from '../../rules/well.ts';
import type { App } from '../app.ts';
import { CORAL, LAMP } from '../../shared/palette.ts';
import { LAYER } from './layers.ts';

const PANE = { fill: '#07111c', outline: '#2c4558', outlineWidth: 0.03, cornerRadius: 0.4 } as const;
const RIM = { calm: Color.parse(PANE.outline), alarmed: Color.parse(CORAL) };
const TRAYS = ['hold', 'next', 'figures'] as const;
const DANGEROUS_HEIGHT = 15;

export function openWell(app: App): void {
  const { frame } = app;
  const group = frame.spawn(Transform2, DrawGroup({ layer: LAYER.well }));
  const add = (x: number, y: number, shape: Parameters<typeof Shape>[0]): Entity =>
    frame.spawn(childOf(group), Transform2({ x, y }), Shape(shape));

  const walls = add(WIDTH / 2, HEIGHT / 2, { ...PANE, width: WIDTH + 0.36, height: HEIGHT + 0.36 });
  for (let x = 1; x < WIDTH; x++)
    add(x, HEIGHT / 2, { width: 0.03, height: HEIGHT, fill: '#14222f', layer: 1 });
  const gauge = Array.from({ length: LINES_A_LEVEL }, (_, x) =>
    add(x + 0.5, -0.52, { width: 0.84, height: 0.16, cornerRadius: 0.08 }),
  );
  const trays = TRAYS.map(() => add(0, 0, { ...PANE, pivot: { x: 0.5, y: 1 } }));

  frame.subscribe(
    (game) => game.get(Score).lines % LINES_A_LEVEL,
    (lines) =>
      gauge.forEach(
        (pip, i) => (frame.write(pip, Shape).fill = Color.parse(i < lines ? LAMP : PANE.outline)),
      ),
  );

  let alarm = 0;
  frame.eachFrame(() => {
    const { game } = frame;
    const { places } = app.layout;
    const danger = isUnderWay(game.get(Round)) && stackHeight(game.get(Well).grid) >= DANGEROUS_HEIGHT;
    alarm = damp(alarm, danger ? 1 : 0, 6, frame.dt);
    frame.write(group, DrawGroup).visible = app.wellShows;
    frame.write(walls, Shape).outline = Color.lerp(RIM.calm, RIM.alarmed, alarm);
    frame.write(walls, Shape).outlineWidth = PANE.outlineWidth * (1 + alarm);

    TRAYS.forEach((name, i) => {
      const { x, y, width, height } = places.trays[name];
      Object.assign(frame.write(trays[i]!, Transform2), { x, y });
      Object.assign(frame.write(trays[i]!, Shape), { width, height });
    });
  });
}
