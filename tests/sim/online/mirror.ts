import { copy, online, Owner, rules } from '../../../src/index.ts';
import { ClientSimulation, publicSeedOf } from '../../../src/sim/online/index.ts';
import { Clock, originOf, Simulation } from '../../../src/sim/simulation/index.ts';

export const SEED = 'open/secret';

export function serverOf(definition, { seed = SEED, players = [0, 1], ...options } = {}) {
  const game = rules({ online: online({ replicate: [] }), ...definition });
  return new Simulation(game, originOf(game, { seed, players }), options);
}

/** A client with what the server replicates now, in the opposite order of slots. `twin` gives its handle for the server's. */
export function clientOf(server, player, seed = SEED) {
  const { rules: game, world: from, content } = server;
  const client = new ClientSimulation(game, { player, publicSeed: publicSeedOf(seed), content });
  const { world } = client;
  const twins = new Map(
    from
      .all([])
      .reverse()
      .map((entity) => [entity, world.spawn()]),
  );
  const twin = (entity) => twins.get(entity);
  const take = (entity) => {
    for (const { kind } of game.online.state) {
      if (kind.role === 'resource') Object.assign(world.write(kind), copy(from.get(kind)));
      else if (from.has(entity, kind)) {
        const values = copy(from.get(entity, kind));
        for (const field of ['ground', 'target']) if (values[field]) values[field] = twin(values[field]);
        world.add(twin(entity), kind(values));
      }
    }
  };
  for (const entity of twins.keys()) {
    take(entity);
    if (from.find(entity, Owner)?.player === player) client.setPredicted(twin(entity), true);
  }
  world.write(Clock).players = [...server.players];
  client.setTick(server.tick);
  return { client, world, twin, take };
}
