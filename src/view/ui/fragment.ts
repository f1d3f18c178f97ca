import type { UiNode } from './node.ts';
import type { UiService } from './service.ts';

export type Slot = UiNode | Fragment;

/** Children that come and go. They are laid out as if they were their parent's own. */
export class Fragment {
  /** @internal */
  slots: Slot[] = [];
  /** @internal Gives the slots anew if they have changed. */
  readonly poll: () => Slot[] | undefined;

  /** @internal */
  constructor(poll: () => Slot[] | undefined) {
    this.poll = poll;
  }
}

/** Returns whether any have changed. */
export function updateSlots(slots: readonly Slot[], ui: UiService): boolean {
  let changed = false;
  for (const slot of slots) {
    if (!(slot instanceof Fragment)) continue;
    const fresh = ui.guard(slot.poll, undefined, undefined);
    if (fresh) slot.slots = fresh;
    if (updateSlots(slot.slots, ui) || fresh) changed = true;
  }
  return changed;
}

export function flatten(slots: readonly Slot[]): UiNode[] {
  return slots.flatMap((slot) => (slot instanceof Fragment ? flatten(slot.slots) : slot));
}
