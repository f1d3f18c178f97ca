/** WebGPU's guaranteed numbers of bind groups, and of dynamic uniforms in a pipeline. */
const GROUPS = 4;
export const OFFSETS = 8;

/** What a pass has been given, to be handed on at the next draw. */
export class BoundGroups<Group> {
  readonly groups: Group[] = [];
  /** `OFFSETS` for each group. */
  readonly offsets = new Uint32Array(GROUPS * OFFSETS);
  /** One bit for each group that has changed. Whoever hands it on clears the bit. */
  changed = 0;

  set(index: number, group: Group, offsets?: Uint32Array): void {
    let differs = group !== this.groups[index];
    this.groups[index] = group;
    for (let at = 0; offsets && at < offsets.length && at < OFFSETS; at++) {
      differs ||= this.offsets[index * OFFSETS + at] !== offsets[at];
      this.offsets[index * OFFSETS + at] = offsets[at]!;
    }
    if (differs) this.changed |= 1 << index;
  }
}
