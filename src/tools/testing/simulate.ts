import type { AssetEntry, AssetHandle } from '../../core/assets/index.ts';
import type { EventKind } from '../../core/ecs/index.ts';
import type { Fields, Frozen, Values } from '../../core/schema/index.ts';
import { HeadlessGame, type HeadlessOptions } from '../../hosts/headless/index.ts';
import type { Project } from '../../runtime/game/index.ts';
import type { ActionName, ActionSetting, ActionSpec, HoldArguments } from '../../sim/input/index.ts';
import { spawnPrefab } from '../../sim/scene/index.ts';
import { DEFAULT_TICK_RATE, type Rules } from '../../sim/simulation/index.ts';
import { stepUntil, withShorthands } from './shorthands.ts';

/** A headless game, with shorthands for tests. What it returns are copies, which later ticks leave alone. */
export class TestGame<Spec extends ActionSpec = ActionSpec> extends withShorthands(HeadlessGame)<Spec> {
  /** Keeps one of player 0's actions at a value. Other players have the same calls under `player(n)`. */
  hold<Name extends keyof Spec & string>(name: Name, ...value: HoldArguments<Spec, Name>): this {
    this.player(0).hold(name, ...value);
    return this;
  }

  release(name: keyof Spec & string): this {
    this.player(0).release(name);
    return this;
  }

  /** Presses a button for the next tick alone. */
  press(name: ActionName<Spec, 'button'>): this {
    this.player(0).press(name);
    return this;
  }

  /** Gives an action a value for the next tick alone. */
  set<Name extends keyof Spec & string>(name: Name, value: ActionSetting<Spec[Name]['kind']>): this {
    this.player(0).set(name, value);
    return this;
  }

  /** Steps until `done`, which is asked before each tick. It fails after `limit` ticks. */
  until(done: () => boolean, limit = 10_000): this {
    stepUntil(this, done, limit);
    return this;
  }

  /** A list that gains each event of the kind from now on. */
  listen<F extends Fields>(event: EventKind<F>): Frozen<Values<F>>[] {
    const heard: Frozen<Values<F>>[] = [];
    this.subscribe(event, (data) => heard.push(data));
    return heard;
  }
}

/** An asset that a test makes up, or puts in place of the project's. */
export interface TestAsset {
  readonly handle: AssetHandle;
  /** The JSON that `tick.read` gives. */
  readonly data: unknown;
  readonly bundle?: string;
}

/** How `simulate` starts a game: as `startHeadless` does, with assets that the test makes up. */
export interface SimulateOptions<Setup extends Fields = Fields> extends HeadlessOptions<Setup> {
  readonly assets?: readonly TestAsset[];
}

/** Starts a project, or bare rules, with no browser. The seed is 0 unless it is given. */
export async function simulate<Spec extends ActionSpec, Setup extends Fields>(
  game: Project<Rules<Spec, Setup>> | Rules<Spec, Setup>,
  options: SimulateOptions<NoInfer<Setup>> = {},
): Promise<TestGame<Spec>> {
  return new TestGame<Spec>(projectOf(game, options.assets), options).load(options);
}

export function projectOf(game: Project | Rules, assets: readonly TestAsset[] | undefined): Project {
  const project = 'rules' in game ? game : { ...UNNAMED, rules: game };
  return assets ? withAssets(project, assets) : project;
}

function withAssets(project: Project, given: readonly TestAsset[]): Project {
  const assets = { ...project.manifest.assets };
  const texts = { ...project.data };
  for (const { handle, data, bundle } of given) {
    const file = `given/${handle.name}`;
    assets[handle.name] = { ...assets[handle.name], kind: handle.kind, data: file, bundle } as AssetEntry;
    texts[file] = JSON.stringify(data);
  }
  return { ...project, manifest: { assets }, data: texts, spawnPrefab };
}

const UNNAMED = {
  id: 'unnamed',
  name: '',
  tickRate: DEFAULT_TICK_RATE,
  fingerprint: '',
  manifest: { assets: {} },
  files: {},
};
