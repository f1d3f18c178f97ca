// The editor's other features, on a project and on one ten times as large.
import { join } from 'node:path';
import { startProfile } from '../support/profile.js';
import { median, rounded, row } from '../support/statistics.js';
import { Driver } from './driver.js';
import { inEditor } from './page.js';
import * as panels from './panel-jobs.js';
import * as play from './play-jobs.js';
import * as scenes from './scene-jobs.js';
import * as solids from './solid-jobs.js';
import { writeGame } from './town.js';

const SIZES = [3000, 30_000];
/** Small, since it is drawn in software. */
const WINDOW = { width: 1000, height: 600 };
const PARTS = [scenes, panels, play, solids];

const JOBS = Object.assign({}, ...PARTS.map(({ jobs }) => jobs));

/** By row: the median milliseconds in the page, and in the server. */
async function measure({ root, size, jobs, rounds = 1, profile }) {
  await writeGame(root, Object.assign({}, ...PARTS.map(({ files }) => files(size))));
  const results = new Map();
  async function work(page, busyTime, session) {
    for (const job of jobs) {
      const driver = new Driver({
        root,
        size,
        page,
        busyTime,
        profile: profile && (() => profile(session, job)),
      });
      for (let round = 0; round < rounds; round++) await JOBS[job](driver);
      for (const [step, times] of driver.times) {
        const medianIn = (side) => median(times.map((spent) => spent[side]));
        results.set(`${job}-${step}`, { page: medianIn('page'), server: medianIn('server') });
      }
    }
  }
  await inEditor(root, work, WINDOW);
  return results;
}

/** A row is asked for by its job's name, since the steps of a job build on each other. */
export async function* rows({ scratch, wanted, profile, rounds }) {
  const jobs = Object.keys(JOBS).filter(wanted);
  if (jobs.length === 0) return;
  const results = [];
  for (const size of SIZES) {
    const profiles = profile && size === SIZES[1];
    const root = join(scratch, `growing-${size}`);
    results.push(await measure({ root, size, jobs, rounds, profile: profiles ? startProfile : undefined }));
  }
  const [small, large] = results;
  for (const [name, { page, server }] of large) {
    const tenth = small.get(name);
    yield row(name, 'ms', page, undefined, undefined, {
      tenth: rounded(tenth.page),
      server: rounded(server),
      serverTenth: rounded(tenth.server),
    });
  }
}

export function describe({ name, ours, tenth, server, serverTenth }) {
  const growth = `${(ours / tenth).toFixed(1)}×`;
  return `${name.padEnd(29)} ${tenth} ms, then ${ours} (${growth}); the server ${serverTenth}, then ${server}`;
}
