/** Bytes that no honest sender made. It has no stack, so that a flood of bad packets costs little. */
export class Malformed {
  readonly name = 'Malformed';
  readonly message: string;

  constructor(message: string) {
    this.message = message;
  }
}

export function malformed(message: string): never {
  throw new Malformed(message);
}
