type Conditions = Readonly<Record<string, boolean>>;

/** The conditions under which a shader has all that effects can ask of it, but for what `given` turns off. */
export function withGates(given: Conditions = {}): Conditions {
  return new Proxy<Conditions>(
    { EFFECTS: true, PREPASS: true, ...given },
    { get: (known, name: string) => known[name] ?? String(name).startsWith('WITH_') },
  );
}
