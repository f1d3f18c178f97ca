import { startHeadless } from '../../../src/hosts/headless/index.ts';
import { browserStorage } from '../../../src/platform/storage/browser.ts';
import { number } from '../../../src/index.ts';
import { openSaves, openSettings } from '../../../src/saves.ts';
import { exercise } from '../../platform/storage/contract.ts';
import { hoardingProject } from '../../sim/save/hoarding-game.ts';

const game = await startHeadless(hoardingProject);
const saves = await openSaves(game);
const settings = await openSettings(game, { volume: number(1) });

export const exerciseStorage = () => exercise(browserStorage('contract'));
export const step = (ticks) => game.step(ticks).hash();
export const save = (slot) => saves.save(slot);
export const load = async (slot) => (await saves.load(slot), game.hash());
export const history = async (slot) => (await saves.history(slot)).map(({ tick }) => tick);
export const autosave = () => void saves.autosave({ seconds: 3600 });
export const status = () => ({ persistent: saves.status.persistent, problem: saves.status.problem?.code });
export const setVolume = (volume) => settings.set({ volume });
export const volume = () => settings.values.volume;

/** A save whose request succeeds, and whose transaction then doesn't. */
export async function saveAndAbort(slot) {
  const { commit } = IDBTransaction.prototype;
  let durability;
  IDBTransaction.prototype.commit = function () {
    ({ durability } = this);
    this.objectStore('revisions')
      .count()
      .addEventListener('success', () => this.abort());
  };
  const code = await saves.save(slot).catch((error) => error.code);
  IDBTransaction.prototype.commit = commit;
  return { code, durability };
}

export function hide() {
  Object.defineProperty(document, 'hidden', { value: true });
  document.dispatchEvent(new Event('visibilitychange'));
}
