import { flatten, type System, type Systems } from '../schedule/index.ts';

/** Has clients run these systems too, ahead of the server, on what they own and touch. Offline it changes nothing. */
export function predict(systems: Systems): System[] {
  return flatten(systems).map((member) => ({ ...member, predicted: true }));
}
