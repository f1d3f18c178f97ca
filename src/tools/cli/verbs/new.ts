import { randomUUID } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { fail } from '../../../core/errors/index.ts';
import { CONFIG_FILE } from '../../../runtime/config/index.ts';
import { cookProject, ENGINE_PACKAGE, ENGINE_ROOT, readConfig } from '../../cook/index.ts';
import { engineDependency } from '../engine-dependency.ts';
import type { Report } from '../report.ts';
import { scaffold } from '../scaffold.ts';
import { templateLines, TEMPLATES } from '../templates.ts';

const SAMPLES = join(ENGINE_ROOT, 'samples');
const NOT_COPIED = /^(?:\..*|dist|dist-server|node_modules)$/;

export async function newVerb(dir: string, { template }: { template: string }): Promise<Report> {
  const sample = sampleOf(template);
  const root = resolve(dir);
  if (existsSync(root) && (!statSync(root).isDirectory() || readdirSync(root).length > 0))
    fail('folder-taken', `${root} is not an empty folder.`, 'Name a new or empty one.');

  const name = basename(root).normalize('NFC').slice(0, 200);
  const id = `${slugOf(name)}-${randomUUID().slice(-12)}`;
  const config = { ...readConfig(sample), id, name, engine: ENGINE_PACKAGE.version };
  const firstMade = mkdirSync(root, { recursive: true });
  try {
    for (const entry of readdirSync(sample)) {
      if (!NOT_COPIED.test(entry)) cpSync(join(sample, entry), join(root, entry), { recursive: true });
    }
    const files = scaffold(config, slugOf(name), engineDependency(root, ENGINE_ROOT));
    for (const [path, text] of Object.entries(files)) writeFileSync(join(root, path), text);
    // So that an editor finds `#content` and `#project` from the start.
    await cookProject(root);
  } catch (thrown) {
    // Half a project would make the next attempt refuse the folder.
    const made = firstMade ? [firstMade] : readdirSync(root).map((entry) => join(root, entry));
    for (const path of made) rmSync(path, { recursive: true, force: true });
    throw thrown;
  }
  const shownDir = /^[\w./-]+$/.test(dir) ? dir : `"${dir}"`;
  return {
    data: { root, id, template },
    lines: [
      `Made ${root}. To play it:`,
      '',
      `  cd ${shownDir}`,
      '  npm install',
      '  npm run dev',
      '',
      '`npm run edit` opens the editor, and AGENTS.md has the other commands.',
      '',
      '--template chooses what to start from:',
      ...templateLines(),
    ],
  };
}

/** A template's folder, or that of any sample that this copy of the engine has: a clone has them all. */
function sampleOf(template: string): string {
  const samples = readdirSync(SAMPLES).filter((name) => existsSync(join(SAMPLES, name, CONFIG_FILE)));
  // The prefix reaches a sample whose name a template has too.
  const sample = TEMPLATES.get(template)?.sample ?? template.replace(/^samples\//, '');
  if (!samples.includes(sample)) {
    const remedy = `Choose one of ${[...TEMPLATES.keys()].join(', ')}. In a clone of the engine, a sample's name works too.`;
    fail('usage', `There is no template "${template}".`, remedy);
  }
  return join(SAMPLES, sample);
}

/** A name that suits both a package and an id. */
function slugOf(name: string): string {
  const plain = name.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
  const slug = plain
    .slice(0, 60)
    .match(/[a-z0-9]+/g)
    ?.join('-');
  // A package can't depend on one of its own name.
  return slug && slug !== 'tickwright' ? slug : 'game';
}
