import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  actions,
  axis2,
  button,
  parseReplay,
  playbackOf,
  rules,
  system,
  Transform2,
  write,
} from '../../../src/index.ts';
import { Recorder } from '../../../src/sim/replay/index.ts';
import { originOf, Simulation } from '../../../src/sim/simulation/index.ts';
import { codeOf, thrownBy } from '../../support/errors.ts';
import { racing, racingProject, Score } from '../../support/racing-game.ts';
import { racingInputs } from '../../support/racing-inputs.ts';

const PROVENANCE = { project: 'racing', fingerprint: 'one' };
const [SCRIPT] = fc.sample(racingInputs(100, 100), { seed: 5, numRuns: 1 });

function record(inputs, { after = [], game = racing, ...options } = {}) {
  const origin = originOf(game, { seed: 9 });
  const simulation = new Simulation(game, origin);
  for (const input of after) simulation.step(input);
  const recorder = new Recorder(simulation, PROVENANCE, after.length > 0 ? undefined : origin, options);
  const hashes = [simulation.hash(), ...inputs.map((input) => (recorder.step(input), simulation.hash()))];
  return { simulation, recorder, hashes, replay: parseReplay(JSON.stringify(recorder.replay())) };
}

function played(replay, project = racingProject) {
  const playback = playbackOf(project, replay);
  playback.seek(replay.ticks);
  return playback;
}

describe('a replay', () => {
  it('seeks to the state that playing through gave, from a start or from the middle of a game', () => {
    fc.assert(
      fc.property(
        racingInputs(0, 20),
        racingInputs(130, 200),
        fc.array(fc.nat(130), { minLength: 6 }),
        (after, inputs, stops) => {
          const { replay, hashes } = record(inputs, { after });
          const playback = playbackOf(racingProject, replay);
          for (const stop of [...stops, inputs.length, 0]) {
            playback.seek(stop);
            expect(playback.simulation.hash()).toBe(hashes[stop]);
          }
          expect([playback.verifying, playback.divergence]).toEqual([true, undefined]);
        },
      ),
      { seed: 6, numRuns: 10 },
    );
  });

  it('still seeks rightly once it is long enough to thin its keyframes', () => {
    const inputs = Array.from({ length: 4500 }, (_, i) => (i % 97 ? {} : { actions: [[1, 0, 3]] }));
    const { replay, hashes } = record(inputs, { hashEvery: 50 });
    const playback = played(replay);
    for (const stop of [61, 3900, 119, 4441]) {
      playback.seek(stop);
      expect(playback.simulation.hash()).toBe(hashes[stop]);
    }
    expect(codeOf(() => playback.seek(4501))).toBe('seek-out-of-range');
  });

  it('stores input only when it changes', () => {
    const { replay } = record(Array.from({ length: 50 }, (_, i) => ({ actions: [[i < 20 ? 1 : 0, 0, 0]] })));
    expect(replay.inputs.map(({ at }) => at)).toEqual([1, 21]);
  });

  it.each([
    [1, 37, 36],
    [10, 40, 30],
  ])('with a hash every %i ticks, names the first that differs', (hashEvery, tick, lastAgreed) => {
    const meddle = system('meddle', (now) => now.number === 37 && now.write(Score).points++);
    const changed = { ...racingProject, rules: { ...racing, systems: [...racing.systems, meddle] } };
    const { replay } = record(SCRIPT, { hashEvery });
    expect(played(replay, changed).divergence).toMatchObject({ tick, lastAgreed });
    expect(played(replay, { ...changed, fingerprint: 'two' })).toMatchObject({
      verifying: false,
      divergence: undefined,
    });
  });

  it('plays by name after actions were added and reordered', () => {
    const Later = actions({ jump: button({}), fire: button({}), move: axis2({}) });
    const later = rules({
      actions: Later,
      start: (tick) => tick.spawn(Transform2),
      systems: [system('move', [write(Transform2)], (tick, at) => (at.y += tick.input(Later).move.y))],
    });
    const { replay } = record([{ actions: [[0, 0.5, 3]] }, { actions: [[0, 0.5, 3]] }]);
    const { world } = played(replay, { ...racingProject, rules: later, fingerprint: 'two' }).simulation;
    expect(world.get(world.one([]), Transform2).y).toBe(1);
  });

  it('holds the tick that threw, and so shows the fault again', () => {
    const game = rules({ systems: [system('fault', (tick) => tick.number === 3 && tick.one([]))] });
    const { recorder } = record([{}, {}], { game });
    const { message } = thrownBy(() => recorder.step());
    const playback = playbackOf(
      { ...racingProject, rules: game },
      parseReplay(JSON.stringify(recorder.replay())),
    );
    expect(thrownBy(() => playback.seek(3)).message).toBe(message);
    playback.seek(2);
    expect(playback.simulation.tick).toBe(2);
  });

  it('follows a rewind, and starts afresh from a state that it never saw', () => {
    const { simulation, recorder } = record(SCRIPT.slice(0, 30));
    const elsewhere = record(SCRIPT.slice(50)).simulation.snapshot();
    const middle = simulation.snapshot();
    for (const [snapshot, ticks] of [
      [middle, 40],
      [elsewhere, 10],
    ]) {
      for (const input of SCRIPT.slice(30, 60)) recorder.step(input);
      simulation.restore(snapshot);
      recorder.follow();
      for (const input of SCRIPT.slice(90)) recorder.step(input);
      const playback = played(parseReplay(JSON.stringify(recorder.replay())));
      expect([playback.position, playback.divergence, playback.simulation.hash()]).toEqual([
        ticks,
        undefined,
        simulation.hash(),
      ]);
    }
  });

  it('is refused by another game', () => {
    expect(codeOf(() => played(record([]).replay, { ...racingProject, id: 'chess' }))).toBe('replay-foreign');
  });
});

describe('a replay file', () => {
  const text = JSON.stringify(record(SCRIPT).replay, null, 2);

  it.each(['from-start', 'from-state'])('in format 1 opens and verifies: %s', (name) => {
    const replay = parseReplay(
      readFileSync(new URL(`../../fixtures/replay-1/${name}.replay`, import.meta.url), 'utf8'),
    );
    const playback = played(replay);
    expect([playback.position, playback.verifying, playback.divergence]).toEqual([40, true, undefined]);
  });

  it('reads the same with a byte order mark and CRLF', () => {
    expect(parseReplay(`\uFEFF${text.replaceAll('\n', '\r\n')}`)).toEqual(parseReplay(text));
  });

  it.each([
    ['cut short', text.slice(0, 500), 'replay-invalid', 'is not JSON'],
    ['something else', '[1]', 'replay-invalid', 'is not a Tickwright replay'],
    ['from the future', text.replace('"version": 1', '"version": 2'), 'format-too-new', 'format 2'],
    ['without its length', text.replace('"ticks": 100,', ''), 'replay-invalid', '"ticks" is missing'],
    [
      'claiming more ticks',
      text.replace('"ticks": 100', '"ticks": 2000000000'),
      'replay-invalid',
      "hashes don't cover",
    ],
    ['out of order', text.replace('"at": 2,', '"at": 90,'), 'replay-invalid', 'out of order'],
  ])('is refused when %s', (_, damaged, code, message) => {
    expect(thrownBy(() => parseReplay(damaged, 'run.replay'))).toMatchObject({
      code,
      message: expect.stringContaining(message),
    });
  });

  it('gives only coded errors when any one value is replaced', () => {
    const json = JSON.stringify(record(SCRIPT.slice(0, 12), { after: SCRIPT.slice(0, 9) }).replay);
    const places = (value, path = []) =>
      Object.entries(typeof value === 'object' ? (value ?? {}) : {}).flatMap(([key, item]) => [
        [...path, key],
        ...places(item, [...path, key]),
      ]);
    fc.assert(
      fc.property(
        fc.constantFrom(...places(JSON.parse(json))),
        fc.jsonValue({ maxDepth: 1 }),
        (path, value) => {
          const damaged = JSON.parse(json);
          path.slice(0, -1).reduce((part, key) => part[key], damaged)[path.at(-1)] = value;
          try {
            played(parseReplay(JSON.stringify(damaged)));
          } catch (error) {
            expect(error.name).toBe('TickwrightError');
          }
        },
      ),
      { seed: 8, numRuns: 600 },
    );
  });
});
