import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import {
  assetHandle,
  createLog,
  memorySink,
  Mesh,
  rules,
  spawnPrefab,
  system,
  Transform3,
} from '../../../../src/index.ts';
import { simulate } from '../../../../src/tools/testing/index.ts';
import { view3 } from '../../../../src/view.ts';
import { cookGltf, Gltf } from '../../../tools/cook/models/support.ts';

export const ARM = assetHandle('model', 'thing');

/** A triangle, and a node `hand` that the clip `reach` moves 2 m along X in a second. */
function arm() {
  const gltf = new Gltf().draw({ material: 0 });
  gltf.json.nodes.push({ name: 'hand' });
  const sampler = {
    input: gltf.accessor('SCALAR', [0, 1]),
    output: gltf.accessor('VEC3', [0, 0, 0, 2, 0, 0]),
  };
  const channels = [{ sampler: 0, target: { node: 1, path: 'translation' } }];
  return gltf.with({
    materials: [{ alphaMode: 'MASK', doubleSided: true }],
    animations: [{ name: 'reach', samplers: [sampler], channels }],
  });
}

/** The parts of a project that has `ARM`, in a bundle if one is named. */
export async function withArm(bundle) {
  const { file, data } = await cookGltf(arm());
  const folder = mkdtempSync(join(tmpdir(), 'tickwright-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'arm'), file);
  return {
    manifest: { assets: { thing: { kind: 'model', file: 'arm', data: 'arm.json', bundle } } },
    data: { 'arm.json': JSON.stringify(data) },
    files: { arm: pathToFileURL(join(folder, 'arm')).href },
    spawnPrefab,
  };
}

export const box = (world, at = {}) => world.spawn(Transform3(at), Mesh({ shape: 'box' }));

/** A game under `view3(definition)` on a null canvas of 200×100. `start` is the rules'. */
export async function open(definition = {}, { start, project, declare = view3, actions } = {}) {
  let during;
  const sink = memorySink();
  const game = await simulate(
    {
      id: 'test',
      tickRate: 60,
      fingerprint: '',
      manifest: { assets: {} },
      files: {},
      rules: rules({ actions, start, systems: [system('test', (tick) => during?.(tick))] }),
      view: async () => declare(definition),
      ...project,
    },
    { view: { width: 200, height: 100 }, log: createLog({ sink }) },
  );
  const { presenter, device, devices } = game.display;
  return {
    game,
    presenter,
    device,
    devices,
    world: game.world,
    frame: presenter.world,
    codes: () => sink.records.map(({ fields }) => fields.code),
    tick(run) {
      during = run;
      game.step();
      during = undefined;
    },
    /** Frames with no tick. */
    frames(count, dt = 1 / 60) {
      for (let i = 0; i < count; i++) {
        devices.beginFrame();
        presenter.frame(1, dt);
      }
    },
  };
}

export const near = (fields, digits = 6) =>
  Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, expect.closeTo(value, digits)]));
