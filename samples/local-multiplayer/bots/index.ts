// How `tickwright bots` plays: to the nearest cheese, and home with a load. It pays the cats no heed.

import { findPath, gridOfTiles, readTiles, Sprite, Transform2, Vec2 } from 'tickwright';
import { bot } from 'tickwright/headless';
import { content } from '#content';
import { Cheese } from '../rules/cheese.ts';
import { Controls } from '../rules/mice.ts';
import { MOST_CARRIED, Mouse, mouseOf, Nest, Round } from '../rules/state.ts';

export default bot(Controls, ({ player, random }) => {
  const greed = random.integer(2, MOST_CARRIED);
  return (world, input) => {
    const mouse = mouseOf(world, player);
    if (!mouse) return;
    const at = world.get(mouse, Transform2);
    const wanted =
      world.get(mouse, Mouse).carried >= greed
        ? world.all([Nest]).filter((nest) => world.get(nest, Nest).player === player)
        : world.all([Cheese]).filter((wedge) => world.get(wedge, Sprite).visible);
    const [goal = at] = wanted
      .map((entity) => world.get(entity, Transform2))
      .sort((a, b) => Vec2.distance(at, a) - Vec2.distance(at, b));
    const shelves = readTiles(world, content.pantry, 'Shelves');
    const grid = gridOfTiles(shelves, { cost: (tile) => (!tile || tile.class === 'gap' ? 1 : Infinity) });
    const next = findPath(grid, shelves.cellAt(at), shelves.cellAt(goal), { nearest: true })?.cells[1];
    input.hold('move', Vec2.normalize(Vec2.subtract(next ? shelves.centerOf(next) : goal, at)));
    if (random.chance(world.get(Round).phase === 'over' ? 0.02 : 0.005)) input.press('dash');
  };
});
