const DEGREE = Math.PI / 180;

/** Each table holds the units of one quantity, with their sizes. Names are in Unicode's compatibility form. */
const QUANTITIES: readonly Readonly<Record<string, number>>[] = [
  { m: 1, cm: 0.01, mm: 0.001, km: 1000, in: 0.0254, ft: 0.3048 },
  { s: 1, sec: 1, ms: 0.001, min: 60, h: 3600 },
  { kg: 1, g: 0.001, t: 1000 },
  { 'm/s': 1, 'cm/s': 0.01, 'km/h': 1 / 3.6, mph: 0.44704 },
  { 'm/s2': 1, 'm/s^2': 1 },
  { '1/s': 1, '/s': 1, Hz: 1 },
  // The ordinal o, which many keyboards have in place of the degree sign, normalises to the letter.
  { rad: 1, radians: 1, '°': DEGREE, o: DEGREE, deg: DEGREE, degrees: DEGREE, turn: 2 * Math.PI },
  { 'rad/s': 1, '°/s': DEGREE, 'deg/s': DEGREE, rpm: Math.PI / 30 },
  { '': 1, '%': 0.01 },
];

export interface ShownUnit {
  readonly name: string;
  /** One of them, in the unit that is stored. */
  readonly size: number;
}

/** People think in degrees. */
export function shownUnit(stored = ''): ShownUnit {
  return /^rad(\/|$)/.test(stored)
    ? { name: stored.replace('rad', '°'), size: DEGREE }
    : { name: stored, size: 1 };
}

/** The units that an entry may end in, each with its size in the stored one. */
export function unitsLike(stored = ''): Map<string, number> {
  const own = stored.normalize('NFKC');
  const sizes = QUANTITIES.find((quantity) => Object.hasOwn(quantity, own)) ?? { [own]: 1 };
  const shown = shownUnit(own);
  return new Map([
    [shown.name, shown.size],
    ...Object.entries(sizes).map(([name, size]) => [name, size / sizes[own]!] as const),
  ]);
}
