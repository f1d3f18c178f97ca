import { assetHandle, type AssetEntry, type AssetHandle } from '../../core/assets/index.ts';
import type { Content } from '../../sim/simulation/index.ts';
import { AssetGroup, type FileState } from './group.ts';
import { unavailable } from './unavailable.ts';

/** A browser fails thousands of requests that are made at once. */
const LOADS_AT_ONCE = 16;
/** Nothing in the engine uses these, so their files are fetched only when asked for by handle. */
const ON_DEMAND: readonly string[] = ['sound', 'font', 'strings'];

type Part = 'file' | 'data';

export interface FileRequest {
  /** The asset's. */
  readonly name: string;
  readonly address: string;
  readonly entry: AssetEntry;
  readonly part: Part;
  /** For the reader to set, if it can stop early. */
  cancel?: () => void;
  /** For the reader to set, as soon as it knows. */
  bytes: number;
}

/** How a host turns a cooked file into text, for `data`, or else into what its view uses. */
export interface AssetReader {
  /** A host that can't wait gives the value itself, and not a promise. */
  read(request: FileRequest): unknown;
  free?(value: unknown): void;
}

interface File extends FileRequest, FileState {
  readonly users: Set<AssetGroup>;
}

/** Loads each file once, and keeps it for as long as some group holds it. */
export class AssetLibrary {
  /** Hears that an asset's file has arrived or gone. */
  onChange: ((handle: AssetHandle) => void) | undefined;
  readonly #content: Content;
  readonly #addresses: Readonly<Record<string, string>>;
  readonly #reader: AssetReader;
  /** By part, then name. */
  readonly #files = new Map<string, File>();
  readonly #queue = new Set<File>();
  #active = 0;
  #disposed = false;

  constructor(content: Content, addresses: Readonly<Record<string, string>>, reader: AssetReader) {
    this.#content = content;
    this.#addresses = addresses;
    this.#reader = reader;
    content.textOf = (_, name) => this.#files.get(`data${name}`)?.value as string | undefined;
  }

  /** Those assets, or a bundle, or with nothing given the assets in no bundle; and all that they need. */
  load(what?: string | readonly AssetHandle[]): AssetGroup {
    const content = this.#content;
    const { manifest, data } = content.source;
    const byHandle = typeof what === 'object';
    const names = byHandle
      ? what.map((handle) => content.entryOf(handle) && handle.name)
      : what === undefined
        ? Object.keys(manifest.assets).filter((name) => !manifest.assets[name]!.bundle)
        : content.bundle(what);
    const files: File[] = [];
    for (const name of this.#disposed ? [] : content.addNeeds(new Set(names))) {
      const entry = manifest.assets[name];
      if (entry?.data && !data?.[entry.data]) files.push(this.#want(name, entry, 'data'));
      if (entry?.file && (byHandle || !ON_DEMAND.includes(entry.kind)))
        files.push(this.#want(name, entry, 'file'));
    }
    const group = new AssetGroup(files, () => {
      for (const file of files) if (file.users.delete(group) && file.users.size === 0) this.#drop(file);
    });
    for (const file of files) {
      file.users.add(group);
      if (file.value !== undefined || file.error) group.note(file);
    }
    this.#startMore();
    return group;
  }

  /** What the reader made of an asset's `file`, while it is loaded. */
  get<Value = unknown>({ kind, name }: AssetHandle): Value | undefined {
    const file = this.#files.get(`file${name}`);
    return file?.entry.kind === kind ? (file.value as Value) : undefined;
  }

  /** Tries again every file that has failed. */
  retry(): void {
    for (const file of this.#files.values()) {
      if (!file.error) continue;
      for (const failed of [file, ...file.users]) failed.error = undefined;
      this.#queue.add(file);
    }
    this.#startMore();
  }

  dispose(): void {
    this.#disposed = true;
    for (const { users } of this.#files.values()) for (const group of users) group.release();
  }

  #want(name: string, entry: AssetEntry, part: Part): File {
    let file = this.#files.get(part + name);
    if (!file) {
      const address = this.#addresses[entry[part]!]!;
      file = { name, entry, part, address, bytes: 0, users: new Set() };
      this.#files.set(part + name, file);
      this.#queue.add(file);
    }
    return file;
  }

  #drop(file: File): void {
    file.cancel?.();
    this.#queue.delete(file);
    this.#files.delete(file.part + file.name);
    if (file.value === undefined) return;
    this.#reader.free?.(file.value);
    // A group that was released may be kept, and must not keep the bytes.
    file.value = null;
    this.#announce(file);
  }

  #startMore(): void {
    for (const file of this.#queue) {
      if (this.#active === LOADS_AT_ONCE) return;
      this.#queue.delete(file);
      void this.#read(file);
    }
  }

  /** It runs to its end at once where the reader gives no promise. */
  async #read(file: File): Promise<void> {
    let value: unknown;
    let waits = false;
    this.#active++;
    try {
      value = this.#reader.read(file);
      if ((waits = value instanceof Promise)) value = await value;
      if (file.users.size === 0) this.#reader.free?.(value);
      else {
        file.value = value;
        this.#announce(file);
      }
    } catch (cause) {
      file.error = unavailable(file.entry.kind, file.name, file.address, cause);
    }
    this.#active--;
    if (waits) this.#startMore();
    // A copy, since a group that a listener makes has counted this file already.
    for (const group of Array.from(file.users)) group.note(file);
  }

  #announce({ entry, name, part }: File): void {
    if (part === 'file') this.onChange?.(assetHandle(entry.kind, name));
  }
}
