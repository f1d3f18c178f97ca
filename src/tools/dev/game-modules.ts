import { join } from 'node:path';
import { normalizePath, type DevEnvironment, type EnvironmentModuleNode } from 'vite';
import type { Trouble } from '../../runtime/reload/index.ts';
import { ENGINE_ROOT, isInside, PROJECT_MODULE, RULES_ENTRY, VIEW_ENTRY } from '../cook/index.ts';
import { compileTrouble } from './places.ts';

type Module = EnvironmentModuleNode;

export function isEngines(file: string): boolean {
  return ['src', 'dist'].some((folder) => isInside(join(ENGINE_ROOT, folder), file));
}

/** The part of Vite's module graph that is one game: all that its rules and its view reach, but the engine. */
export class GameModules {
  readonly #environment: DevEnvironment;
  readonly #root: string;
  /** Those that it has ever reached. */
  readonly #known = new WeakSet<Module>();

  constructor(environment: DevEnvironment, root: string) {
    this.#environment = environment;
    this.#root = root;
  }

  pathOf(file: string): string {
    return normalizePath(join(this.#root, file));
  }

  of(file: string): Module[] {
    return [...(this.#environment.moduleGraph.getModulesByFile(this.pathOf(file)) ?? [])];
  }

  reachedFrom(...entries: string[]): Set<Module> {
    const reached = new Set(entries.flatMap((entry) => this.of(entry)));
    for (const module of reached) for (const next of this.#importsOf(module)) reached.add(next);
    return reached;
  }

  get all(): Set<Module> {
    return this.reachedFrom(RULES_ENTRY, VIEW_ENTRY);
  }

  /** The game's among these, with any that it has stopped importing, for which Vite would reload the page. */
  among(modules: readonly Module[]): Module[] {
    const { all } = this;
    const known = this.#known;
    for (const module of all) known.add(module);
    const isLeftOver = (module: Module): boolean =>
      known.has(module) && [...module.importers].every((one) => known.has(one));
    return modules.filter((module) => all.has(module) || isLeftOver(module));
  }

  /**
   * Gives these modules, and the game's that import them, new addresses, so that a page runs them again.
   * The page's own modules keep theirs: Vite would reload the page, or have one that mounts the game run twice.
   */
  renew(changed: readonly Module[], time: number): Set<Module> {
    const { all } = this;
    const renewed = new Set(changed);
    for (const module of renewed)
      for (const importer of module.importers) if (all.has(importer)) renewed.add(importer);
    for (const module of [...renewed, ...this.of(PROJECT_MODULE)])
      this.#environment.moduleGraph.invalidateModule(module);
    for (const module of renewed) module.lastHMRTimestamp = time;
    return renewed;
  }

  /** Compiles what has changed. Here a fault has its place, where a page would learn only that a fetch failed. */
  async compile(entries: readonly string[]): Promise<Trouble[]> {
    const { moduleGraph } = this.#environment;
    const troubles: Trouble[] = [];
    const seen = new Set<Module>();
    const visit = async (module: Module): Promise<void> => {
      if (seen.has(module) || !module.id) return;
      seen.add(module);
      try {
        if (!module.transformResult) await this.#environment.transformRequest(module.url);
      } catch (thrown) {
        return void troubles.push(compileTrouble(this.#root, module.file!, thrown));
      }
      await Promise.all(this.#importsOf(module).map(visit));
    };
    await Promise.all(
      entries.map(async (entry) =>
        visit(this.of(entry)[0] ?? (await moduleGraph.ensureEntryFromUrl(this.#urlOf(entry)))),
      ),
    );
    // A review of all the rules gives each of their modules the same refusal.
    return [...new Map(troubles.map((trouble) => [JSON.stringify(trouble), trouble])).values()];
  }

  #urlOf(file: string): string {
    const { root } = this.#environment.config;
    const path = this.pathOf(file);
    return isInside(root, path) ? path.slice(root.length) : `/@fs/${path.replace(/^\//, '')}`;
  }

  #importsOf({ importedModules }: Module): Module[] {
    const project = this.pathOf(PROJECT_MODULE);
    const { cacheDir } = this.#environment.config;
    return [...importedModules].filter(
      ({ file }) => file && file !== project && !isEngines(file) && !isInside(cacheDir, file),
    );
  }
}
