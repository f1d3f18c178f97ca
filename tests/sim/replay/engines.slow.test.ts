import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Recorder } from '../../../src/sim/replay/index.ts';
import { originOf, Simulation } from '../../../src/sim/simulation/index.ts';
import { bundlePlayer, ENGINES } from '../../support/other-engines.ts';
import { REPOSITORY } from '../../support/projects.ts';
import { racing } from '../../support/racing-game.ts';
import { racingInputs } from '../../support/racing-inputs.ts';

it.for(ENGINES)(
  'a development recording that starts in mid-game verifies in a shipping build on $name',
  async (engine, { skip }) => {
    skip(!engine.installed);
    const [inputs] = fc.sample(racingInputs(2000, 2000), { seed: 12, numRuns: 1 });
    const simulation = new Simulation(racing, originOf(racing, { seed: 'é😀' }));
    for (const input of inputs.slice(0, 100)) simulation.step(input);
    const recorder = new Recorder(simulation, { project: 'racing', fingerprint: 'one' });
    for (const input of inputs.slice(100)) recorder.step(input);
    const player = await bundlePlayer(join(REPOSITORY, 'tests/support/racing-game.ts'), recorder.replay());
    expect(engine.run(player)).toEqual({ verifying: true, divergence: null, hash: simulation.hash() });
  },
);
