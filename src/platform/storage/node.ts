import type { Storage } from './index.ts';

// Not imports, which a bundler would try to follow when it builds `tickwright/saves` for a browser.
const { createHash, randomBytes } = process.getBuiltinModule('node:crypto');
const fs = process.getBuiltinModule('node:fs/promises');
const { homedir } = process.getBuiltinModule('node:os');
const { dirname, isAbsolute, join, resolve } = process.getBuiltinModule('node:path');

/** Twice, since a folder's name doesn't give its key back, and without that it can't be listed. */
const KEY_FILES = ['key.json', 'key.spare.json'];
/** A count, then a random part that keeps two processes from taking the same name. */
const REVISION = /^\d{12}-[\da-f]{12}$/;
/** No write takes this long, so an older temporary file is one that a crash left. */
const ABANDONED_AFTER_MS = 3_600_000;

/** Where this user's programs keep their data, with a folder for the project. */
export function userDataFolder(
  projectId: string,
  { platform, env }: Pick<NodeJS.Process, 'platform' | 'env'> = process,
): string {
  const given = (path: string | undefined): string | undefined =>
    path && isAbsolute(path) ? path : undefined;
  const base =
    platform === 'win32'
      ? (given(env.APPDATA) ?? join(homedir(), 'AppData', 'Roaming'))
      : platform === 'darwin'
        ? join(homedir(), 'Library', 'Application Support')
        : (given(env.XDG_DATA_HOME) ?? join(homedir(), '.local', 'share'));
  return join(base, 'tickwright', folderNameOf(projectId));
}

/** A hint for people, and a hash that tells texts apart on any disk, whatever it folds or forbids. */
function folderNameOf(text: string): string {
  const hint = text
    .slice(0, 32)
    .replace(/[^a-zA-Z\d]+/g, '_')
    .toLowerCase();
  return `${hint}-${createHash('sha256').update(text, 'utf16le').digest('hex').slice(0, 24)}`;
}

/** The last call on each folder, whichever object it was made on. */
const queues = new Map<string, Promise<unknown>>();

/** A folder for each key, and in it a file for each revision. */
export function fileStorage(folder: string): Storage {
  const root = resolve(folder);
  const folderOf = (key: string): string => join(root, folderNameOf(key));
  function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = (queues.get(root) ?? Promise.resolve()).then(work, work);
    queues.set(root, result);
    return result;
  }

  return {
    persistent: true,
    append(key, bytes) {
      const copy = new Uint8Array(bytes);
      return inTurn(() => append(folderOf(key), key, copy));
    },
    keys: () =>
      inTurn(async () => {
        const keys: string[] = [];
        for (const name of await namesIn(root)) {
          if ((await revisionsIn(join(root, name))).length === 0) continue;
          const written = await Promise.all(KEY_FILES.map((file) => keyIn(join(root, name, file))));
          // The hint alone spells a key of lower-case words.
          const hinted = name.replace(/-.*/, '').replaceAll('_', ' ');
          const key = [...written, hinted].find((one) => one !== undefined && folderNameOf(one) === name);
          if (key !== undefined) keys.push(key);
        }
        return keys;
      }),
    revisions: (key) => inTurn(() => revisionsIn(folderOf(key))),
    read: (key, revision) =>
      inTurn(async () => {
        const file =
          REVISION.test(revision) && (await unlessAbsent(fs.readFile(join(folderOf(key), revision))));
        return file ? new Uint8Array(file) : undefined;
      }),
    discard: (key, revision) =>
      inTurn(async () => {
        const place = folderOf(key);
        // Oldest first, so that a crash half way doesn't bring an old one back.
        const doomed = (await revisionsIn(place))
          .filter((id) => revision === undefined || id === revision)
          .reverse();
        for (const id of doomed) await fs.rm(join(place, id), { force: true });
        if (revision === undefined && doomed.length > 0) await syncFolder(place);
      }),
  };
}

async function append(folder: string, key: string, bytes: Uint8Array): Promise<string> {
  const firstMade = await fs.mkdir(folder, { recursive: true });
  for (const file of KEY_FILES) {
    if ((await keyIn(join(folder, file))) === key) continue;
    await writeAtomically(folder, JSON.stringify(key), async () => file);
    // A new folder is itself only an entry in its parent.
    const top = dirname(firstMade ?? folder);
    for (let made = folder; made !== top && made !== dirname(made); made = dirname(made))
      await syncFolder(dirname(made));
  }
  await sweep(folder);
  return writeAtomically(folder, bytes, async (unique) => {
    const [newest = '0'] = await revisionsIn(folder);
    return `${String(Number.parseInt(newest, 10) + 1).padStart(12, '0')}-${unique}`;
  });
}

/** The name is chosen last, so that a slow write still counts as later than those that finished before it. */
async function writeAtomically(
  folder: string,
  data: Uint8Array | string,
  chooseName: (unique: string) => Promise<string>,
): Promise<string> {
  const unique = randomBytes(6).toString('hex');
  const temporary = join(folder, `${unique}.tmp`);
  try {
    await fs.writeFile(temporary, data, { flag: 'wx', flush: true });
    const name = await chooseName(unique);
    await fs.rename(temporary, join(folder, name));
    await syncFolder(folder);
    return name;
  } catch (error) {
    await fs.rm(temporary, { force: true });
    throw error;
  }
}

async function syncFolder(folder: string): Promise<void> {
  // Windows can't flush a folder.
  if (process.platform === 'win32') return;
  const handle = await fs.open(folder, 'r');
  await handle.sync().finally(() => handle.close());
}

async function sweep(folder: string): Promise<void> {
  for (const name of (await namesIn(folder)).filter((entry) => entry.endsWith('.tmp'))) {
    const stats = await unlessAbsent(fs.stat(join(folder, name)));
    if (stats && Date.now() - stats.mtimeMs > ABANDONED_AFTER_MS)
      await fs.rm(join(folder, name), { force: true });
  }
}

/** Undefined where it is missing or damaged, which the next write mends. */
async function keyIn(file: string): Promise<string | undefined> {
  const text = await unlessAbsent(fs.readFile(file, 'utf8'));
  try {
    return text ? String(JSON.parse(text)) : undefined;
  } catch {
    return undefined;
  }
}

async function revisionsIn(folder: string): Promise<string[]> {
  return (await namesIn(folder))
    .filter((name) => REVISION.test(name))
    .sort()
    .reverse();
}

async function namesIn(folder: string): Promise<string[]> {
  return (await unlessAbsent(fs.readdir(folder))) ?? [];
}

function unlessAbsent<Result>(reading: Promise<Result>): Promise<Result | undefined> {
  return reading.catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT' || error.code === 'ENOTDIR') return undefined;
    throw error;
  });
}
