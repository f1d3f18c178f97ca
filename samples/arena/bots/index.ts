// How `tickwright bots` plays. Unlike the rules' own bots, these are clients: they know only what a player is sent.
import { Owner, Vec3 } from 'tickwright';
import { bot } from 'tickwright/headless';
import { Controls } from '../rules/controls.ts';
import { eyeOf, Fighter } from '../rules/fighters.ts';

export default bot(Controls, ({ player, random }) => (world, input) => {
  const fighters = world.all([Fighter]);
  const self = fighters.find((one) => world.find(one, Owner)?.player === player);
  if (!self) return;
  const eye = eyeOf(world, self);
  const gaps = fighters.filter((one) => one !== self).map((one) => Vec3.subtract(eyeOf(world, one), eye));
  const [gap] = gaps.toSorted((a, b) => Vec3.length(a) - Vec3.length(b));
  if (!gap) return;

  const [yaw, pitch] = [Math.atan2(-gap.x, -gap.z), Math.atan2(gap.y - 0.5, Math.hypot(gap.x, gap.z))];
  input.hold('look', { x: yaw + random.normal(0, 0.04), y: pitch });
  input.hold('fire', Vec3.length(gap) < 15);
  if (random.chance(0.03)) input.hold('move', { x: 0.7 * random.sign(), y: random.range(-0.2, 0.7) });
  if (random.chance(0.01)) input.press('jump');
  if (random.chance(0.005)) input.press('launch');
});
