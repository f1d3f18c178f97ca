import { USES_ONLINE } from '#mode';
import { without, type Holdable } from '../../core/ecs/index.ts';
import { system, type System, type Tick } from '../schedule/index.ts';
import { Transform2 } from '../transform/index.ts';
import { Body2, Character2, Platformer, TopDown } from './components.ts';
import { findContacts, noteTouches } from './contacts/find.ts';
import { reportContacts } from './contacts/report.ts';
import { Solver } from './contacts/solver.ts';
import { moveBodies } from './motion/bodies.ts';
import { Characters } from './motion/characters.ts';
import { Step } from './motion/step.ts';
import { refuseWithout } from './refusals.ts';
import { spaceOf } from './space/space.ts';

// They keep only their buffers from one run to the next.
const step = /* @__PURE__ */ new Step();
const characters = /* @__PURE__ */ new Characters();
const solver = /* @__PURE__ */ new Solver();

/** Moves each `Body2` and `Character2`, parts those that overlap, and sends the contacts' events. */
export const collide: System = /* @__PURE__ */ system('collide', (tick) => {
  demand(tick, Body2, Transform2);
  demand(tick, Character2, Transform2);
  demand(tick, Platformer, Character2);
  demand(tick, TopDown, Character2);
  step.begin(tick, spaceOf(tick));
  moveBodies(step);
  characters.move(step);
  findContacts(step);
  if (USES_ONLINE) noteTouches(step);
  solver.solve(step);
  reportContacts(step);
});

function demand(tick: Tick, held: Holdable, needed: Holdable): void {
  const stray = tick.first([held, without(needed)]);
  if (stray !== null) refuseWithout(stray, held.name, needed.name);
}
