import type { Tick } from 'tickwright';
import { Budget, Building } from './building/index.ts';
import { addMachine, Allocation, allMachines, Machine } from './compute/index.ts';
import { Core, Uplink } from './core/index.ts';
import { Outlet, setCable, Wiring } from './power/index.ts';
import { explore, Sensor, Sensors } from './sensors/index.ts';
import { Layouts, laySite, roomAt, roomsOf, Site, type Fixture } from './site/index.ts';

/** Lays out the site, and wakes the player on the first machine in it. */
export function openSite(tick: Tick): void {
  const { layouts, root } = Layouts.read(tick);
  const fixtures = laySite(tick, roomsOf(layouts, root));
  tick.write(Wiring).cables = new Uint8Array(tick.get(Site).tiles.length);
  for (const fixture of fixtures) install(tick, fixture);
  explore(tick);

  tick.write(Core).host =
    allMachines(tick)[0] ??
    Layouts.fail(['root'], 'the site has no machine for the player to start on.', 'Put one in a plan.');
  tick.write(Allocation).job = 50;
  const { credits, parts } = Building.read(tick);
  Object.assign(tick.write(Budget), { credits, parts });
}

function install(tick: Tick, fixture: Fixture): void {
  const cell = { column: fixture.column, row: fixture.row };
  switch (fixture.kind) {
    case 'cable':
      return setCable(tick, cell, true);
    case 'outlet':
      tick.spawn(Outlet({ cell, supply: fixture.supply }));
      return;
    case 'machine':
      tick.write(addMachine(tick, fixture.machine, cell), Machine).sanctioned = true;
      return;
    case 'uplink':
      tick.write(Uplink).cell = cell;
      return;
    default: {
      const isHeld = fixture.kind === 'camera' && roomAt(tick, cell)?.id === Sensors.read(tick).startRoom;
      tick.spawn(Sensor({ kind: fixture.kind, cell, state: isHeld ? 'held' : 'free' }));
    }
  }
}
