import { integer, resource, system, type Outlook, type System, type Tick } from 'tickwright';

export const TICKS_A_MINUTE = 4;
/** In game minutes, as every time and length in the rules is. */
export const HOUR = 60;
export const DAY = 24 * HOUR;

const START = 8 * HOUR;
const WEEKDAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];

/** Unlike `tick.number`, it stands still while the player has stopped time. */
export const Clock = resource('Clock', { ticks: integer() });

export const advanceClock = system('advanceClock', (tick) => {
  tick.write(Clock).ticks++;
});

/** Whole game minutes since the midnight before the game began. */
export function now(world: Outlook): number {
  return START + Math.floor(world.get(Clock).ticks / TICKS_A_MINUTE);
}

/** Days since the game began, with their fraction. */
export function daysPlayed(world: Outlook): number {
  return (now(world) - START) / DAY;
}

/** A system that runs once in so many game minutes. */
export function every(minutes: number, name: string, run: (tick: Tick) => void): System {
  return system(name, (tick) => {
    if (tick.get(Clock).ticks % (minutes * TICKS_A_MINUTE) === 0) run(tick);
  });
}

/** As in "Tue 09:05". */
export function clockText(minute: number): string {
  const weekday = WEEKDAYS[Math.floor(minute / DAY) % WEEKDAYS.length];
  return `${weekday} ${twoDigits((minute % DAY) / HOUR)}:${twoDigits(minute % HOUR)}`;
}

function twoDigits(value: number): string {
  return String(Math.floor(value)).padStart(2, '0');
}
