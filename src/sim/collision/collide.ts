import { system, type System } from '../schedule/index.ts';
import { findContacts } from './contacts/find.ts';
import { reportContacts } from './contacts/report.ts';
import { Solver } from './contacts/solver.ts';
import { moveBodies } from './motion/bodies.ts';
import { Characters } from './motion/characters.ts';
import { Step } from './motion/step.ts';
import { spaceOf } from './space/space.ts';

// They keep only their buffers from one run to the next.
const step = /* @__PURE__ */ new Step();
const characters = /* @__PURE__ */ new Characters();
const solver = /* @__PURE__ */ new Solver();

/** Moves each `Body2` and `Character2`, parts those that overlap, and sends the contacts' events. */
export const collide: System = /* @__PURE__ */ system('collide', (tick) => {
  step.begin(tick, spaceOf(tick));
  moveBodies(step);
  characters.move(step);
  findContacts(step);
  solver.solve(step);
  reportContacts(step);
});
