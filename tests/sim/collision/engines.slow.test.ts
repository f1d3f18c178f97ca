import { join } from 'node:path';
import { expect, it } from 'vitest';
import { Recorder } from '../../../src/sim/replay/index.ts';
import { originOf, Simulation } from '../../../src/sim/simulation/index.ts';
import { bundlePlayer, ENGINES } from '../../support/other-engines.ts';
import { cli, REPOSITORY } from '../../support/projects.ts';
import { yard } from './yard.ts';

it('collides alike in a shipping build on every JavaScript engine', async () => {
  const simulation = new Simulation(yard, originOf(yard, { seed: 5 }));
  for (let i = 0; i < 20; i++) simulation.step();
  const recorder = new Recorder(simulation, { project: 'yard', fingerprint: 'one' });
  for (let i = 0; i < 200; i++) recorder.step({});
  const player = await bundlePlayer(join(import.meta.dirname, 'yard.ts'), recorder.replay());
  for (const engine of ENGINES.filter(({ installed }) => installed))
    expect(engine.run(player), engine.name).toEqual({
      verifying: true,
      divergence: null,
      hash: simulation.hash(),
    });
});

it('check and fuzz find nothing in the sample', async () => {
  const checked = await cli(REPOSITORY, 'check', 'samples/collision', '--ticks', '40', '--json');
  const fuzzed = await cli(REPOSITORY, 'fuzz', 'samples/collision', '--seconds', '0.5', '--json');
  expect([checked.json.problems, fuzzed.json.failures]).toEqual([[], []]);
});
