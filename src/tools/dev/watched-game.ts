import { existsSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { DevEnvironment, EnvironmentModuleNode } from 'vite';
import type { Manifest } from '../../core/assets/index.ts';
import { messageOf } from '../../core/errors/index.ts';
import { changedAssets, type Edit, type Place, type Trouble } from '../../runtime/reload/index.ts';
import { parseReplay } from '../../sim/replay/index.ts';
import type { Rules } from '../../sim/simulation/index.ts';
import { checkContent, checkForPages, compileProject } from '../build/index.ts';
import {
  CONTENT_MODULE,
  ContentError,
  pathInProject,
  RULES_ENTRY,
  STATE_FOLDER,
  VIEW_ENTRY,
  writeAtomically,
  type CookResult,
} from '../cook/index.ts';
import { GameModules } from './game-modules.ts';
import { placeOfFailure } from './places.ts';
import { unaffectedAssets } from './unaffected.ts';

const REPLAY_FOLDER = 'replays';
/** These name components and fields, which only the rules can vouch for. */
const AUTHORED: readonly string[] = ['scene', 'prefab', 'tuning', 'map'];

export interface CookedGame {
  readonly root: string;
  /** It has been renewed by the time that Vite asks what a change updates. */
  readonly latest: Promise<CookResult>;
  isAffectedBy(file: string): boolean;
  cookAgain(): Promise<void>;
}

/** A game that a page has imported, and that the server tells its pages about after each edit. */
export class WatchedGame {
  readonly modules: GameModules;
  /** The last that the pages were told. */
  last: Edit | undefined;
  readonly #cooked: CookedGame;
  readonly #environment: DevEnvironment;
  #turn: Promise<void> = Promise.resolve();
  #time = 0;
  #contentText: string;
  /** The last that was let through. */
  #checked: Manifest;
  /** Loaded here only when authored data must be checked, and kept until they are edited. */
  #rules: Rules | undefined;
  /** The last in which all authored data was found good. */
  #sound: { readonly rules: Rules; readonly manifest: Manifest } | undefined;

  constructor(environment: DevEnvironment, cooked: CookedGame, manifest: Manifest) {
    this.modules = new GameModules(environment, cooked.root);
    this.#cooked = cooked;
    this.#environment = environment;
    this.#checked = manifest;
    this.#contentText = this.#readContent();
  }

  get root(): string {
    return this.#cooked.root;
  }

  /** It ends when the pages have been told of every edit so far. */
  get turn(): Promise<void> {
    return this.#turn;
  }

  /** Edits take turns. `changed` are the modules of the file that was saved, if it is code. */
  announce(changed: readonly EnvironmentModuleNode[]): Promise<void> {
    return (this.#turn = this.#turn.then(async () => {
      const { root } = this;
      const time = (this.#time = Math.max(Date.now(), this.#time + 1));
      const found = await this.#examine(changed, time).catch((thrown: unknown) => ({
        troubles: troublesOf(thrown),
      }));
      const edit = (this.last = { root, time, ...found });
      for (const { at, message } of edit.troubles)
        this.#environment.logger.error(at ? `${at} ${message}` : message);
      this.#environment.hot.send('tickwright:edit', edit);
    }));
  }

  compile(): Promise<Trouble[]> {
    return this.modules.compile(
      [RULES_ENTRY, VIEW_ENTRY].filter((entry) => existsSync(join(this.root, entry))),
    );
  }

  /** Finds where an exception in a page arose, and says so in the terminal too. */
  locate(failure: { message: string; stacks: readonly string[] }): Place | undefined {
    const authors = [...this.modules.all].filter(({ file }) => !file?.includes(`/${STATE_FOLDER}/`));
    const place = placeOfFailure(this.root, authors, failure);
    this.#environment.logger.error(place ? `${place.at} ${failure.message}` : failure.message);
    return place;
  }

  /** Returns what to tell the author. */
  saveReplay(text: string): string {
    try {
      const { ticks } = parseReplay(text, 'The run');
      const name = `${new Date().toISOString().replace(/[:.]/g, '-')}.replay`;
      const file = pathInProject(this.root, `${REPLAY_FOLDER}/${name}`);
      writeAtomically(file, text);
      return `Saved ${ticks} ticks. In the game's folder, run: tickwright replay ${relative(this.root, file)}`;
    } catch (thrown) {
      return `The replay was not saved. ${messageOf(thrown)}`;
    }
  }

  async #examine(
    changed: readonly EnvironmentModuleNode[],
    time: number,
  ): Promise<Omit<Edit, 'root' | 'time'>> {
    const { modules } = this;
    await Promise.allSettled([this.#cooked.latest]);
    const contentText = this.#readContent();
    const generated = contentText === this.#contentText ? [] : modules.of(CONTENT_MODULE);
    this.#contentText = contentText;
    const renewed = modules.renew([...changed, ...generated], time);
    if (modules.of(RULES_ENTRY).some((module) => renewed.has(module))) this.#rules = undefined;

    const cooked = await this.#cooked.latest;
    const { problems, fingerprint, manifest } = cooked;
    if (problems.length > 0) throw new ContentError(problems);
    const troubles = await this.compile();
    if (troubles.length > 0) return { troubles };
    await this.#checkAuthored(cooked);
    const ruleFiles = Array.from(modules.reachedFrom(RULES_ENTRY), ({ file }) => file!);
    return { troubles, cooked: { fingerprint, manifest, ruleFiles } };
  }

  async #checkAuthored(cooked: CookResult): Promise<void> {
    const { manifest } = cooked;
    if (changedAssets(this.#checked, manifest).some(([, { kind }]) => AUTHORED.includes(kind))) {
      // Rules that don't load here won't in the page either, which then says where.
      this.#rules ??= await compileProject(cooked)
        .then(async (load) => (await load()).rules)
        .catch(() => undefined);
      const rules = this.#rules;
      if (!rules) return;
      const spared =
        this.#sound?.rules === rules ? unaffectedAssets(this.#sound.manifest, manifest) : undefined;
      checkForPages(this.#environment, () => {
        checkContent(this.root, { rules, manifest }, spared);
        this.#sound = { rules, manifest };
      });
    }
    this.#checked = manifest;
  }

  #readContent(): string {
    const file = join(this.root, CONTENT_MODULE);
    return existsSync(file) ? readFileSync(file, 'utf8') : '';
  }
}

function troublesOf(thrown: unknown): Trouble[] {
  return [{ message: messageOf(thrown) }];
}
