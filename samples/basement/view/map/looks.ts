// Which picture and colour stand for what. Anything that content adds has a plain one until it is listed here.

import { SIGNAL, TONES, type Hex } from '../look.ts';

const FLOORS: Readonly<Record<string, string>> = {
  'server-room': 'raised',
  comms: 'raised',
  'boiler-room': 'plate',
  office: 'carpet',
  security: 'carpet',
  audit: 'carpet',
  manager: 'boards',
  archive: 'boards',
  kitchen: 'lino',
  lobby: 'stone',
  hall: 'stone',
};
const FURNITURE: Readonly<Record<string, string>> = {
  storeroom: 'shelves',
  archive: 'shelves',
  comms: 'shelves',
  'boiler-room': 'tank',
  kitchen: 'table',
  workshop: 'table',
};
const MACHINES = [
  'old-server',
  'thin-client',
  'desktop',
  'server',
  'accelerator',
  'rack',
  'chassis',
  'generator',
];
/** In the order of their pictures. The last one is for anyone else. */
const OUTFITS = ['clerk', 'sysadmin', 'guard', 'facilities', 'manager', 'cleaner', 'auditor'];

/** By a door's level. */
export const DOORS: readonly Hex[] = ['#d8c3a0', '#8fc1ff', TONES.warn, TONES.bad];
export const CABLES = { live: '#ffd257', dead: '#7d7468' } as const;

const ICONS: Readonly<Record<string, Icon>> = {
  cable: { name: 'cable-15', tint: CABLES.live },
  door: { name: 'door-across', tint: DOORS[0] },
  'badge-door': { name: 'door-across', tint: DOORS[2] },
  'secure-door': { name: 'door-across', tint: DOORS[3] },
  demolish: { name: 'cross', tint: TONES.bad },
};

interface Icon {
  readonly name: string;
  readonly tint?: Hex;
}

export const floorOf = (room = ''): string => FLOORS[room] ?? 'concrete';
export const furnitureOf = (room = ''): string => FURNITURE[room] ?? 'desk';
export const machineOf = (kind = ''): string => (MACHINES.includes(kind) ? kind : 'server');
export const iconOf = (tool: string): Icon => ICONS[tool] ?? { name: machineOf(tool) };
export const lampOf = (tone: keyof typeof TONES): string =>
  tone === 'plain' || tone === 'good' ? SIGNAL : TONES[tone];

export function outfitOf(person: string): number {
  return OUTFITS.includes(person) ? OUTFITS.indexOf(person) : OUTFITS.length;
}
