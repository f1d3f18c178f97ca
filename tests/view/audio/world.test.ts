import { describe, expect, test } from 'vitest';
import {
  Camera2,
  Camera3,
  event,
  Quat,
  SoundListener,
  SoundSource,
  system,
  Transform2,
  Transform3,
} from '../../../src/index.ts';
import { view3 } from '../../../src/view.ts';
import { BANK, cueOf, rig, sound } from './rig.ts';

const [HIT, HUM, WIDE, JINGLE] = ['hit', 'hum', 'wide', 'jingle'].map(sound);

/** The gain and the pan of a sound at a place, or nothing if it isn't heard. */
function hearing({ game, audio, last }, at, options) {
  const voice = audio.play(HUM, { at, ...options });
  game.step();
  const heard = voice.state === 'playing' ? [last().gain, last().pan].map((n) => +n.toFixed(3) + 0) : [];
  voice.stop();
  return heard;
}

describe('on the plane', () => {
  test('what is on screen is at full volume, and distance takes the rest', async () => {
    const around = await rig();
    const heard = [0, -160, 320, 640, 1280].map((x) => hearing(around, { x, y: 0 }));
    expect(heard).toEqual([[1, 0], [1, -0.4], [1, 0.8], [0.333, 0.8], []]);
    expect(hearing(around, { x: 0, y: 20 }, { near: 10, range: 30 })).toEqual([0.25, 0]);
  });

  test('the camera hears, turned as it is, until there is a listener', async () => {
    const around = await rig();
    around.frame.spawn(Transform2({ x: 5000, rotation: Math.PI }), Camera2);
    expect(hearing(around, { x: 5320, y: 0 })).toEqual([1, -0.8]);
    around.game.world.spawn(Transform2({ rotation: 1 }), SoundListener({ volume: 0.5 }));
    expect([hearing(around, { x: 5320, y: 0 }), hearing(around, { x: 320, y: 0 })]).toEqual([
      [],
      [0.5, -0.8],
    ]);
  });

  test('several players hear one sound once, as the nearest does', async () => {
    const around = await rig();
    const { frame, game } = around;
    for (const player of [0, 1])
      frame.spawn(
        Transform2({ x: 9000 * player }),
        Camera2({ player, viewport: { x: player / 2, width: 0.5 } }),
      );
    frame.spawn(Transform2({ x: 4000 }), Camera2({ player: 1, viewport: { width: 0.1, height: 0.1 } }));
    game.world.spawn(Transform2({ x: -3000 }), SoundListener({ player: 0 }));
    const heard = [-3000, 0, 4000, 8920].map((x) => hearing(around, { x, y: 0 }));
    expect(heard).toEqual([[1, 0], [], [], [1, -0.4]]);
  });

  test('a sound follows an entity, and stays where it was despawned', async () => {
    const { game, audio, last } = await rig();
    const entity = game.world.spawn(Transform2({ x: -320 }));
    audio.play(JINGLE, { at: entity });
    expect(game.step() && last().pan).toBeCloseTo(-0.8);
    game.world.write(entity, Transform2).x = 160;
    game.step(5).world.despawn(entity);
    expect(game.step(5) && last()).toMatchObject({ isHeard: true, pan: expect.closeTo(0.4) });
  });
});

test('in space the camera hears sides, distance and what is behind it', async () => {
  const around = await rig({ shown: view3 });
  const rotation = Quat.fromAxisAngle({ x: 0, y: 1, z: 0 }, Math.PI / 2);
  around.frame.spawn(Transform3({ y: 2, rotation }), Camera3);
  const places = [
    [-5, 0],
    [5, 0],
    [0, -10],
    [0, 5],
    [-50, 0],
  ];
  const heard = places.map(([x, z]) => hearing(around, { x, y: 2, z }));
  expect(heard).toEqual([[1, 0], [0.75, 0], [0.444, 0.8], [1, -0.8], []]);
  around.game.world.spawn(Transform3({ y: 2, z: 10 }), SoundSource({ sound: WIDE, range: 50 }));
  around.game.step();
  expect([around.last().pan, around.codes()]).toEqual([expect.closeTo(-0.8), ['sound-not-mono']]);
});

describe.each(['game', 'view'])("a SoundSource in the %s's world", (which) => {
  async function start(options) {
    const around = await rig(options);
    return { ...around, world: which === 'game' ? around.game.world : around.frame };
  }

  test('follows its fields, and its loop stops with it', async () => {
    const { game, world, last, heard, recording } = await start({ cues: { a: cueOf(['jingle']) } });
    const entity = world.spawn(SoundSource({ sound: HUM, loop: true, bus: 'ui' }));
    game.step();
    Object.assign(world.write(entity, SoundSource), { volume: 0.5, pitch: 2 });
    expect(game.step(3) && recording.played).toMatchObject([{ bus: 'ui', gain: 0.5, pitch: 2, loops: true }]);
    Object.assign(world.write(entity, SoundSource), { sound: null, bank: BANK, cue: 'a' });
    expect(game.step(3) && heard()).toEqual(['jingle']);
    world.despawn(entity);
    expect(game.step(3) && last().isHeard).toBe(false);
  });

  test('plays a short sound once each time that it is turned on, and lets it outlive the entity', async () => {
    const { game, world, heard, recording } = await start();
    const entity = world.spawn(SoundSource({ sound: HIT }));
    game.step(30);
    for (const playing of [true, false, true, false, true]) {
      world.write(entity, SoundSource).playing = playing;
      game.step(2);
    }
    world.despawn(entity);
    expect([game.step(2) && heard(), recording.names]).toEqual([['hit'], ['hit', 'hit', 'hit']]);
  });

  test('is heard from the right time when it comes into range', async () => {
    const { game, world, recording } = await start();
    const entity = world.spawn(
      Transform2({ x: 200 }),
      SoundSource({ sound: JINGLE, loop: true, range: 100 }),
    );
    game.step(30);
    world.write(entity, Transform2).x = 0;
    expect(game.step(3) && recording.played).toMatchObject([{ from: expect.closeTo(0.5), gain: 1 }]);
  });
});

describe('going back', () => {
  const Bang = event('Bang', {});
  const script = system('script', (tick) => {
    if (tick.number !== 5) return;
    tick.emit(Bang, {});
    tick.spawn(SoundSource({ sound: HIT }));
    tick.spawn(SoundSource({ sound: HUM, loop: true }));
  });

  async function start() {
    const around = await rig({ game: { systems: [script] } });
    around.frame.subscribe(Bang, () => around.audio.play(JINGLE));
    return { ...around, host: around.frame.host, before: around.game.step(2).snapshot() };
  }

  test("a rewound tick doesn't sound twice, and a loop goes with its entity", async () => {
    const { game, host, before, recording, heard } = await start();
    game.step(6);
    host.restore(before);
    expect(game.step(2) && heard()).toEqual(['hit', 'jingle']);
    game.step(6);
    expect(recording.names).toEqual(['hit', 'hum', 'jingle', 'hum']);
  });

  test('a rollback within one frame disturbs nothing', async () => {
    const { game, host, before, heard, recording } = await start();
    game.step(6);
    host.restore(before);
    host.step(6);
    expect([game.step() && heard(), recording.played.length]).toEqual([['hit', 'hum', 'jingle'], 3]);
  });

  test('new play from an old state is heard again', async () => {
    const { game, host, before, recording } = await start();
    game.step(6);
    host.restore(before, { anew: true });
    game.step(6);
    expect(recording.names).toEqual(['hit', 'hum', 'jingle', 'hit', 'hum', 'jingle']);
  });

  test('a loaded state starts its loops, but not the short sounds that it holds', async () => {
    const later = (await start()).game.step(60).snapshot();
    const { game, host, recording } = await start();
    host.restore(later, { anew: true });
    expect(game.step(2) && recording.names).toEqual(['hum']);
  });
});

test('a source that the rules start with is heard', async () => {
  const { game, recording } = await rig({
    game: { start: (tick) => tick.spawn(SoundSource({ sound: HIT })) },
  });
  expect(game.step() && recording.names).toEqual(['hit']);
});
