import { integer, loadScene, online, predict, replicate, rules, Transform3 } from 'tickwright';
import { Gravity3, physics3 } from 'tickwright/physics3';
import { content } from '#content';
import { think } from './bots.ts';
import { Contender, enter, fillSeats, Rename, Respawning, SEATS, withdraw } from './contenders.ts';
import { Controls } from './controls.ts';
import { fall, Killed, salvage, scatter, strike } from './damage.ts';
import { Fighter, Flung, obey, run } from './fighters.ts';
import { invariants } from './invariants.ts';
import { Match, Round } from './match.ts';
import { collect, Collected, Restocking } from './pickups.ts';
import { Blast, Cooling, fire, fly, launch, Launched, Reloading, Rocket, Shot, shove } from './weapons.ts';

export default rules({
  actions: Controls,
  // Fighters pass through each other. A client sees the others in the past, so it would predict a bump wrongly.
  layers: ['fighter'],
  setup: { crowd: integer(6, { min: 0, max: SEATS }) },
  start(tick, { crowd }) {
    tick.write(Round).crowd = crowd;
    tick.write(Gravity3).y = -20;
    loadScene(tick, content.terrace);
    tick.spawn(Match);
  },
  join: enter,
  leave: withdraw,
  commands: [Rename],
  systems: [
    [Match, fillSeats, think],
    predict([obey, run, physics3, fire, launch, fly, shove]),
    [strike, scatter, fall, salvage, collect],
  ],
  online: online({
    seats: SEATS,
    rewind: { targets: [Fighter] },
    replicate: [
      replicate(Transform3, { precision: { x: 0.004, y: 0.004, z: 0.004, rotation: 0.005 } }),
      replicate(Fighter, { precision: { pitch: 0.01 }, ownerOnly: ['rockets'] }),
      replicate(Cooling, { to: 'owner' }),
      replicate(Reloading, { to: 'owner' }),
      Rocket,
      Contender,
      Respawning,
      Restocking,
      Round,
      Shot,
      Launched,
      Blast,
      Flung,
      Killed,
      Collected,
    ],
  }),
  invariants,
});
