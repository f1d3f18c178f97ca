/**
 * Puts one axis of a smoothed camera on whole pixels. Rounding it alone would make a subject that it keeps pace with
 * flicker by a pixel, and rounding its distance from the subject would make the scenery do so while it stands still.
 * So of the two nearest pixels it takes the one that holds still whichever it is moving with.
 */
export class PixelStep {
  #eye = NaN;
  #subject = 0;
  #subjectShown = 0;
  #shown = 0;

  reset(): void {
    this.#eye = NaN;
  }

  /** All in pixels. `subjectShown` is the whole one at which the subject is drawn. */
  to(eye: number, subject: number, subjectShown: number): number {
    const moved = eye - this.#eye;
    let wanted = Math.round(eye);
    if (Math.abs(moved - (subject - this.#subject)) < Math.abs(moved)) {
      wanted = this.#shown + subjectShown - this.#subjectShown;
    } else if (!Number.isNaN(moved) && !((wanted - this.#shown) * moved > 0)) {
      // It never steps back against its motion.
      wanted = this.#shown;
    }
    this.#eye = eye;
    this.#subject = subject;
    this.#subjectShown = subjectShown;
    return (this.#shown = Math.min(Math.max(wanted, Math.floor(eye)), Math.ceil(eye)));
  }
}
