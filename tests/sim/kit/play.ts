import { rules, system } from 'tickwright';
import { prepareCommand } from '../../../src/sim/input/index.ts';
import { carryWorld } from '../../../src/sim/save/index.ts';
import { originOf, Simulation } from '../../../src/sim/simulation/index.ts';

/** A game of four ticks a second unless told otherwise, so that quarters come out exact. */
export function play(systems = [], { tickRate = 4, commands, from } = {}) {
  const waiting = [];
  const acts = system('acts', (tick) => waiting.splice(0).forEach((act) => act(tick)));
  const definition = rules({ commands, systems: [acts, systems] });
  const start = from ? carryWorld(from.world, from.rules, definition).snapshot : originOf(definition);
  const simulation = new Simulation(definition, start, { tickRate });
  const events = [];
  const step = (ticks = 1, input) => {
    for (let i = 0; i < ticks; i++) events.push(...simulation.step(input).events);
  };
  return {
    simulation,
    world: simulation.world,
    step,
    /** Has the next tick begin with this. */
    next: (act) => void waiting.push(act),
    /** Runs a tick with these commands, each as `[command, args]`. */
    send: (...sent) => step(1, { commands: sent.map(([command, args]) => prepareCommand(command, args, 0)) }),
    /** What `read` gives after each of some ticks. */
    watch: (ticks, read) => Array.from({ length: ticks }, () => (step(), read())),
    heard: (event) => events.filter(({ kind }) => kind === event).map(({ data }) => data),
    /** The same world under edited rules, as a hot reload carries it. */
    reload: (edited) => play(edited, { tickRate, commands, from: simulation }),
  };
}
