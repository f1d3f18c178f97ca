// What `tickwright check` and `fuzz` hold the rules to after every tick. A build leaves them out.
import { invariant, Transform3 } from 'tickwright';
import { RigidBody3 } from 'tickwright/physics3';
import { Contender, contenderOf, fighterOf, Respawning } from './contenders.ts';
import { ABYSS } from './damage.ts';
import { Fighter, FULL_HEALTH } from './fighters.ts';
import { MOST_ROCKETS } from './pickups.ts';

export const invariants = [
  invariant(
    'a fighter has some health, and no more than it can hold',
    [Fighter],
    ({ health, rockets }) => health > 0 && health <= FULL_HEALTH && rockets >= 0 && rockets <= MOST_ROCKETS,
  ),
  invariant('every player is on the scoreboard', (world) =>
    world.players.every((player) => contenderOf(world, player)),
  ),
  invariant('a contender has one fighter, or is waiting for one', (world) => {
    const living = world.all([Contender]).filter((one) => !world.has(one, Respawning));
    return living.length === world.count([Fighter]) && living.every((one) => fighterOf(world, one));
  }),
  invariant('no crate is lost', [RigidBody3, Transform3], (_, at) => at.y >= ABYSS),
];
