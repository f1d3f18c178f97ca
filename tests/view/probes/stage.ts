import * as engine from '../../../src/index.ts';
import { assetHandle } from '../../../src/core/assets/index.ts';
import { Authored } from '../../../src/sim/scene/index.ts';
import { rig } from '../effects/rig.ts';

export const ROOM = assetHandle('scene', 'room');

/** A game that has the entities of the scene "room", and its baked light if there is any. */
export async function stage(device, definition, entities, bytes) {
  const game = await rig(device, definition, { assets: new Map(bytes && [[ROOM, bytes]]) });
  const byId = {};
  entities.forEach(({ id, parent, ...components }, nth) => {
    id ??= `e${nth}`;
    const parts = Object.entries(components).map(([name, fields]) => engine[name](fields));
    byId[id] = game.world.spawn(Authored({ scene: 'room', id }), ...parts);
    if (parent) game.world.add(byId[id], engine.childOf(byId[parent]));
  });
  return { ...game, byId };
}
