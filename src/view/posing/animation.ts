import { USES_MODELS } from '#mode';
import { kindCount, kindsSoFar } from '../../core/ecs/index.ts';
import { messageOf } from '../../core/errors/index.ts';
import type { Puppets } from './puppets.ts';
import type { Posing } from './source.ts';

let loaded: typeof Puppets | undefined;
let hasAsked = false;
/** How many kinds there were when `createPuppets`, which runs in every frame, last looked through them. */
let kindsSeen = 0;

/** A build leaves out the components that its game never names. */
const isWanted = (): boolean => kindsSoFar()('Animator') !== undefined;

/** Fetches the code that plays clips, if the game has an `Animator`. Await it before the first frame. */
export async function loadAnimation(): Promise<void> {
  if (!USES_MODELS || !isWanted()) return;
  hasAsked = true;
  loaded = (await import('./puppets.ts')).Puppets;
}

/** Undefined until that code is there. A game's own lazy module may be the first to need it. */
export function createPuppets(posing: Posing): Puppets | undefined {
  if (USES_MODELS && !hasAsked && kindsSeen < kindCount()) {
    kindsSeen = kindCount();
    loadAnimation().catch((error: unknown) => {
      const message = `The code that plays clips didn't load, so models stand still. Reload the page.`;
      posing.source.log.warn(`${message} [animation-unloaded]`, {
        code: 'animation-unloaded',
        cause: messageOf(error),
      });
    });
  }
  return loaded && new loaded(posing);
}
