type Undoers<Target> = {
  readonly [Name in keyof Target]?: Target[Name] extends (...args: infer Args) => infer Result
    ? (result: Result, ...args: Args) => void
    : never;
};

/** Lends out things that outlive their borrower, and at its end undoes what the borrower left behind. */
export class Lease {
  /** By call, so that one which is made in every frame is kept once. */
  readonly #undoing = new Map<unknown, () => void>();

  /** `undoers` has a function for each method whose effect lasts. */
  lend<Target extends object>(target: Target, undoers: Undoers<Target>): Target {
    return new Proxy(target, {
      get: (_, key) => {
        const member: unknown = Reflect.get(target, key);
        if (typeof member !== 'function') return member;
        const undo = undoers[key as keyof Target] as ((...args: unknown[]) => void) | undefined;
        return (...args: unknown[]): unknown => {
          const result: unknown = member.apply(target, args);
          const call = undo && (result ?? `${String(key)} ${String(args[0])} ${String(args[2])}`);
          if (undo) this.#undoing.set(call, () => undo(result, ...args));
          return result;
        };
      },
    });
  }

  end(): void {
    for (const undo of this.#undoing.values()) undo();
    this.#undoing.clear();
  }
}

export function release(group: { release(): void }): void {
  group.release();
}

export function call(stop: () => void): void {
  stop();
}
