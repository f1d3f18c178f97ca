import { invariant, type Cell, type Outlook } from 'tickwright';
import { allMachines, kindOf, Machine, machineAt } from '../compute/machine.ts';
import { circuitAt, hasCable, isPowered, isWilling, powerOf, suppliesOf } from './power.ts';

const sum = (numbers: readonly number[]): number => numbers.reduce((total, each) => total + each, 0);

function beside({ column, row }: Cell): Cell[] {
  return [-1, 1].flatMap((step) => [
    { column: column + step, row },
    { column, row: row + step },
  ]);
}

function conducts(world: Outlook, cell: Cell): boolean {
  return hasCable(world, cell) || machineAt(world, cell) !== null;
}

export const powerInvariants = [
  invariant('no circuit gives more than it has', (world) => {
    return powerOf(world).circuits.every(({ load, supply, demand }) => load <= supply && load <= demand);
  }),
  invariant('every watt is supplied once and drawn once', (world) => {
    const { circuits, powered } = powerOf(world);
    return (
      sum(circuits.map(({ supply }) => supply)) === sum(suppliesOf(world).map(({ supply }) => supply)) &&
      sum(circuits.map(({ load }) => load)) ===
        sum([...powered].map((machine) => kindOf(world, machine).draw))
    );
  }),
  invariant('a machine shares a circuit with whatever it touches', (world) => {
    return allMachines(world).every((machine) => {
      const { cell } = world.get(machine, Machine);
      return beside(cell).every(
        (next) => !conducts(world, next) || circuitAt(world, next) === circuitAt(world, cell),
      );
    });
  }),
  invariant('a machine goes without power only for a reason', (world) => {
    return allMachines(world).every((machine) => {
      if (!isWilling(world, machine)) return !isPowered(world, machine);
      const rack = world.parentOf(machine);
      if (rack !== null && !isPowered(world, rack)) return !isPowered(world, machine);
      const circuit = circuitAt(world, world.get(machine, Machine).cell);
      return (
        isPowered(world, machine) || !circuit || circuit.load + kindOf(world, machine).draw > circuit.supply
      );
    });
  }),
];
