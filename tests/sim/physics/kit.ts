import { ContactBegan, ContactEnded, rules } from '../../../src/index.ts';
import { originOf, Simulation } from '../../../src/sim/simulation/index.ts';

export const G = 9.81;

/** A running game with no entities yet. `systems` go before physics. */
export function stage(d, { systems = [], content, ...more } = {}) {
  const game = rules({ systems: [systems, d.physics], ...more });
  const simulation = new Simulation(game, originOf(game), { content });
  const { world } = simulation;
  const events = [];
  return {
    simulation,
    world,
    events,
    began: () => events.filter(({ kind }) => kind === ContactBegan).map(({ data }) => data),
    ended: () => events.filter(({ kind }) => kind === ContactEnded).map(({ data }) => data),
    at: (entity) => world.get(entity, d.Transform),
    body: (entity) => world.get(entity, d.RigidBody),
    /** Its top is at y = 0. */
    floor: (more) => world.spawn(d.at(0, -0.5), d.box(100, 1, more)),
    run(ticks, each) {
      for (let tick = 0; tick < ticks; tick++) {
        each?.(tick);
        events.push(...simulation.step().events);
      }
    },
  };
}
