import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { assetHandle, type AssetKind } from '../../../core/assets/index.ts';
import {
  acceptTuning,
  compile,
  isCellName,
  placedProblem,
  tuningKindName,
  type AssetCheck,
  type Complaint,
  type EntityList,
  type LevelList,
  type Mistake,
  type Nested,
  type SplitScene,
  type TuningData,
} from '../../../core/formats/index.ts';
import { JsonDocument } from '../../../runtime/config/index.ts';
import { joinScene, missingAsset, readEntities } from '../../scene-files/index.ts';
import { CACHE_FOLDER } from '../cache.ts';
import { FileMemo } from '../file-memo.ts';
import { ImporterTable } from '../importer-table.ts';
import { IMPORTERS } from '../importers.ts';
import { problemsOf, type Problem } from '../problems.ts';
import { CONTENT_FOLDER } from '../project-folder.ts';
import { survey } from '../sources.ts';
import type { Declarations } from './editor-schemas.ts';
import { keyframeMistakes } from './keyframe-mistakes.ts';
import { paramMistakes } from './material-params.ts';

/** Checks a cooked project's scenes, prefabs, tuning, models and maps against its rules' schemas, but for the `spared`. */
export function checkScenes(root: string, project: Declarations, spared?: ReadonlySet<string>): Problem[] {
  const checker = new Checker(root, project);
  const faulty = Object.keys(project.manifest.assets)
    .filter((name) => !isCellName(name) && !spared?.has(name))
    .map((name) => ({ name, mistakes: [...checker.mistakesOf(name), ...unsteppedBodies(project, name)] }))
    .filter(({ mistakes }) => mistakes.length > 0);
  if (faulty.length === 0) return [];
  const paths = sourcePaths(root);
  return faulty.flatMap(({ name, mistakes }) => {
    const file = paths.get(name) ?? `${CONTENT_FOLDER}/${name}`;
    const { kind } = project.manifest.assets[name]!;
    if (paths.has(name) && kind !== 'model' && kind !== 'map') return placedInText(root, file, mistakes);
    return mistakes.map((one) => ({
      file,
      code: one.code,
      problem: placedProblem(file, one),
      remedy: one.remedy,
    }));
  });
}

function sourcePaths(root: string): Map<string, string> {
  const { sources } = survey(root, CONTENT_FOLDER, new ImporterTable(IMPORTERS), new FileMemo());
  return new Map(sources.map(({ name, path }) => [name, path]));
}

/** The tools know every component of physics, but a page has only those of an entry point that its game imports. */
function unsteppedBodies({ rules, manifest }: Declarations, name: string): Mistake[] {
  return (manifest.assets[name]!.components ?? []).flatMap((component) => {
    const { needs = '' } = (rules.findKind(component) ?? {}) as { needs?: string };
    const entry = needs === 'ragdolls' ? 'physics3' : needs;
    if (!/^physics\d$/.test(entry) || rules.systems.some((system) => system.name === needs)) return [];
    const remedy = `Import ${needs} from 'tickwright/${entry}', and add it to rules({ systems }).`;
    return {
      path: [],
      code: 'system-missing',
      problem: `it has a ${component}, which no system moves.`,
      remedy,
    };
  });
}

/** The cooked data has the paths of its source, so they lead to lines and columns there. */
function placedInText(root: string, file: string, mistakes: readonly Mistake[]): Problem[] {
  try {
    const document = new JsonDocument(file, readFileSync(join(root, file)));
    for (const { path, stray, code, problem, remedy } of mistakes) {
      if (stray) document.noteUnknown(path, stray.key, stray.known, stray.what);
      else document.note(path, code, problem, remedy);
    }
    document.finish();
    return [];
  } catch (thrown) {
    return problemsOf(file, thrown);
  }
}

class Checker {
  readonly #root: string;
  readonly #project: Declarations;
  readonly #prefabs = new Map<string, Nested & { readonly mistakes: Mistake[] }>();

  constructor(root: string, project: Declarations) {
    this.#root = root;
    this.#project = project;
  }

  /** A prefab's are its own, and aren't repeated for each file that uses it. */
  mistakesOf(name: string): Mistake[] {
    const { kind, data } = this.#project.manifest.assets[name]!;
    if (data === undefined) return [];
    if (kind === 'prefab' || kind === 'model') return this.#prefab(name, []).mistakes;
    if (kind === 'scene') return this.#sceneMistakes(name);
    if (kind === 'keyframes')
      return keyframeMistakes(this.#read(name), this.#project.rules.findKind, this.#checkAsset);
    if (kind === 'map') {
      return this.#read<LevelList>(name).levels.flatMap((level, at) =>
        this.#compile(level, [name]).mistakes.map((one) => ({ ...one, path: ['levels', at, ...one.path] })),
      );
    }
    const declared = kind === 'tuning' && this.#project.rules.findKind(tuningKindName(name));
    return declared ? acceptTuning(declared, this.#read<TuningData>(name), this.#checkAsset).mistakes : [];
  }

  #sceneMistakes(name: string): Mistake[] {
    const entities = joinScene(name, (asset) => this.#read(asset));
    const { mistakes } = this.#compile({ entities }, [name]);
    if (mistakes.length === 0 || !this.#read<SplitScene>(name).cells) return mistakes;
    // Its cells have lost the file's order, and a mistake's path must lead to a line.
    const path = sourcePaths(this.#root).get(name)!;
    const document = new JsonDocument(path, readFileSync(join(this.#root, path)));
    return this.#compile({ entities: readEntities(document, 'scene') }, [name]).mistakes;
  }

  #read<Data>(name: string): Data {
    const file = join(this.#root, CACHE_FOLDER, this.#project.manifest.assets[name]!.data!);
    return JSON.parse(readFileSync(file, 'utf8')) as Data;
  }

  #compile({ entities }: EntityList, chain: readonly string[]): ReturnType<typeof compile> {
    const { template, mistakes } = compile(entities, {
      findKind: this.#project.rules.findKind,
      checkAsset: this.#checkAsset,
      chain,
      prefab: (name) => this.#missing(name, ['prefab', 'model']) ?? this.#prefab(name, chain),
    });
    return {
      template,
      mistakes: [...mistakes, ...paramMistakes(entities, template, this.#project.manifest)],
    };
  }

  #prefab(name: string, outer: readonly string[]): Nested & { readonly mistakes: Mistake[] } {
    if (!this.#prefabs.has(name)) {
      const data = this.#read<EntityList>(name);
      const asset = assetHandle(this.#project.manifest.assets[name]!.kind, name);
      this.#prefabs.set(name, { asset, data, ...this.#compile(data, [...outer, name]) });
    }
    return this.#prefabs.get(name)!;
  }

  readonly #checkAsset: AssetCheck = ({ kind, name }) => this.#missing(name, [kind]);

  #missing(name: string, kinds: readonly AssetKind[]): Complaint | undefined {
    return missingAsset(this.#project.manifest, name, kinds);
  }
}
