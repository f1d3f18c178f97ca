import * as tw from 'tickwright';

const { animate, AnimationLayer, Animator, ease, play, Sprite, SpriteAnimator, track, Transform3 } = tw;
const puppet = tw.assetHandle('model', 'thing');
const hero = tw.assetHandle('image', 'hero');
const gait = ['Idle', 'Walk', 'Run'].map((clip, x) => ({ clip, x }));

const Acting = tw.stateMachine('Acting', {
  parameters: { pace: tw.number(), turn: tw.trigger() },
  states: { move: { clip: gait, x: 'pace' }, turn: { clip: 'Turn', loop: false, speed: 5 } },
  transitions: [
    { to: 'turn', on: 'turn' },
    { from: 'turn', to: 'move', atEnd: true },
  ],
});

const Nod = tw.keyframes('Nod', {
  loop: true,
  pingPong: true,
  events: [[0.1, 'nod']],
  tracks: [
    track(
      Transform3,
      'rotation',
      [
        [0, {}],
        [0.3, tw.Quat.fromEuler(1, 0, 0), ease.outElastic],
      ],
      { target: 'chest', relative: true },
    ),
    track(Transform3, 'y', [
      [0, 0],
      [0.2, 1, ease.inSine],
    ]),
  ],
});

const Tally = tw.resource('Tally', { events: tw.integer(), reach: tw.vec3() });

/** Spawns one of everything that animates. */
export function spawnTroupe(tick) {
  tick.spawn(puppet, Acting);
  const actor = tick.spawn(puppet, Animator({ clip: 'Walk' }), Nod);
  tick.spawn(tw.childOf(actor), AnimationLayer({ clip: 'Wave', mask: ['chest'], additive: true }));
  tick.spawn(Sprite({ image: hero }), SpriteAnimator({ clip: 'sway' }));
}

const direct = tw.system('direct', (tick) => {
  const { random } = tick;
  const options = { loop: random.chance(0.5), speed: random.range(-4, 4), x: random.range(0, 2) };
  const clip = random.pick(['Walk', 'Turn', 'Wave', 'Pose', '', gait]);
  const [actor, layer, sprite] = [Nod, AnimationLayer, Sprite].map((kind) => tick.one([kind]));
  if (random.chance(0.3)) play(tick, random.pick([actor, layer]), clip, options);
  if (random.chance(0.05)) tick.write(actor, Animator).clip = 'Run';
  if (random.chance(0.1)) play(tick, sprite, random.pick(['run', 'bow', { from: 0, to: 4 }]), options);
  if (random.chance(0.1)) tick[random.chance(0.3) ? 'pause' : 'resume']('play');
  Object.assign(tick.write(tick.one([Acting]), Acting), { pace: options.x, turn: random.chance(0.08) });
  const { reach } = tick.write(Tally);
  tw.Vec3.add(reach, tw.animatedPosition(tick, tw.boneOf(tick, actor, 'hand')), reach);
});

/** A game that plays all kinds of animation at random. */
export const troupe = tw.rules({
  start: spawnTroupe,
  systems: [
    tw.on('tally', tw.ClipEvent, (tick) => void tick.write(Tally).events++),
    direct,
    tw.group('play', [animate]),
  ],
});
