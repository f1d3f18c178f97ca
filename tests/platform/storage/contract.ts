export const AWKWARD_KEYS = [
  'a',
  'A',
  '',
  '..',
  '../../up',
  '/etc/x',
  'C:\\x',
  'con',
  'é',
  'e\u0301',
  'a.',
  'a ',
  '\0',
  '\ud800',
  '\ud801',
  '__proto__',
  'long'.repeat(200),
];

/** Uses every call, mostly without waiting for the one before. Any back end must give `EXPECTED`. */
export async function exercise(storage) {
  const contents = async (key) =>
    Promise.all((await storage.revisions(key)).map(async (id) => (await storage.read(key, id))[0]));
  const reused = new Uint8Array(1);
  const writes = Array.from({ length: 12 }, (_, i) => storage.append('slot', reused.fill(i)));
  const ordered = await contents('slot');
  const [first] = await Promise.all(writes);
  await storage.discard('slot', first);
  const discarded = [(await storage.read('slot', first)) === undefined, (await contents('slot')).length];
  await Promise.all([storage.discard('slot'), storage.append('slot', Uint8Array.of(99))]);
  const renewed = await contents('slot');
  await storage.discard('slot');
  await Promise.all(AWKWARD_KEYS.map((key, i) => storage.append(key, Uint8Array.of(i))));
  const awkward = await Promise.all(AWKWARD_KEYS.map(contents));
  return { ordered, discarded, renewed, awkward, keys: (await storage.keys()).sort() };
}

export const EXPECTED = {
  ordered: [11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0],
  discarded: [true, 11],
  renewed: [99],
  awkward: AWKWARD_KEYS.map((_, i) => [i]),
  keys: AWKWARD_KEYS.toSorted(),
};
