import { assetHandle, type AssetEntry, type AssetHandle, type Manifest } from '../../core/assets/index.ts';
import { compareValues } from '../../core/schema/index.ts';
import type { Content } from '../../sim/simulation/index.ts';
import {
  AssetLibrary,
  unavailable,
  type AssetGroup,
  type AssetReader,
  type FileRequest,
} from '../loading/index.ts';

type Addresses = Readonly<Record<string, string>>;
type Wanted = Parameters<AssetLibrary['load']>[0];

const DRAWN: readonly string[] = ['image', 'shader', 'model', 'environment', 'material', 'pass', 'emitter'];

/** What the library keeps in place of a file's value, so that an edit can change it. */
class Slot {
  readonly name: string;
  entry: AssetEntry;
  value: unknown;

  constructor(name: string, entry: AssetEntry, value: unknown) {
    this.name = name;
    this.entry = entry;
    this.value = value;
  }
}

/** A library that follows its content through edits. Whoever holds a group gets its assets' new files. */
export class LiveLibrary extends AssetLibrary {
  readonly #content: Content;
  readonly #addresses: Record<string, string>;
  readonly #reader: AssetReader;
  /** The loaded files, by asset name. */
  readonly #slots = new Map<string, Slot>();
  /** Read by `prepare` and not yet shown, by asset name. */
  readonly #prepared = new Map<string, Slot>();
  /** For each group that is held, the same request as the latest content answers it. */
  readonly #holds = new Set<{ readonly what: Wanted; latest?: AssetGroup }>();
  #manifest: Manifest;

  constructor(content: Content, files: Addresses, reader: AssetReader) {
    const addresses = { ...files };
    super(content, addresses, {
      read: (request) => (request.part === 'data' ? reader.read(request) : this.#read(request)),
      free: (value) => (value instanceof Slot ? this.#free(value) : reader.free?.(value)),
    });
    this.#content = content;
    this.#addresses = addresses;
    this.#reader = reader;
    this.#manifest = content.source.manifest;
  }

  override load(what?: Wanted): AssetGroup {
    const group = super.load(what);
    const release = group.release.bind(group);
    const hold: { what: Wanted; latest?: AssetGroup } = { what };
    this.#holds.add(hold);
    group.release = () => {
      this.#holds.delete(hold);
      hold.latest?.release();
      release();
    };
    return group;
  }

  override get<Value = unknown>({ kind, name }: AssetHandle): Value | undefined {
    const slot = this.#slots.get(name);
    return slot?.entry.kind === kind && this.#manifest.assets[name] ? (slot.value as Value) : undefined;
  }

  /** Reads the files that `follow` will have to show at once, and changes nothing that is seen. Kinds in `again` are read even if unchanged. */
  async prepare({ assets }: Manifest, files: Addresses, again: readonly string[] = []): Promise<void> {
    Object.assign(this.#addresses, files);
    const reads = Object.entries(assets).map(async ([name, entry]) => {
      const slot = this.#slots.get(name);
      const isWanted = slot
        ? compareValues(slot.entry, entry) || again.includes(entry.kind)
        : !entry.bundle && DRAWN.includes(entry.kind);
      if (!entry.file || !isWanted) return;
      const address = files[entry.file]!;
      try {
        const value = await this.#reader.read({ name, address, entry, part: 'file', bytes: 0 });
        if (this.#prepared.has(name)) this.#reader.free?.(this.#prepared.get(name)!.value);
        this.#prepared.set(name, new Slot(name, entry, value));
      } catch (cause) {
        throw unavailable(entry.kind, name, address, cause);
      }
    });
    await Promise.all(reads);
  }

  /** Catches up with the content, once that has the manifest that was prepared. */
  follow(): void {
    const before = this.#manifest.assets;
    const { assets } = (this.#manifest = this.#content.source.manifest);
    for (const [name, slot] of this.#slots) {
      const prepared = this.#prepared.get(name);
      const next = prepared && !compareValues(prepared.entry, assets[name]) ? prepared : undefined;
      if (!next && !before[name] === !assets[name]) continue;
      this.onChange?.(assetHandle(slot.entry.kind, name));
      if (!next) continue;
      this.#prepared.delete(name);
      this.#reader.free?.(slot.value);
      Object.assign(slot, next);
      this.onChange?.(assetHandle(slot.entry.kind, name));
    }
    for (const hold of this.#holds) {
      const { what, latest } = hold;
      if (typeof what === 'string' && !this.#content.bundles.has(what)) continue;
      const remaining =
        typeof what === 'object' ? what.filter(({ kind, name }) => assets[name]?.kind === kind) : what;
      hold.latest = super.load(remaining);
      latest?.release();
    }
  }

  override dispose(): void {
    super.dispose();
    for (const { value } of this.#prepared.values()) this.#reader.free?.(value);
    this.#prepared.clear();
  }

  #read(request: FileRequest): Slot | Promise<Slot> {
    const { name, entry } = request;
    const keep = (slot: Slot): Slot => {
      this.#slots.set(name, slot);
      return slot;
    };
    const prepared = this.#prepared.get(name);
    if (prepared && !compareValues(prepared.entry, entry)) {
      this.#prepared.delete(name);
      return keep(prepared);
    }
    return Promise.resolve(this.#reader.read(request)).then((value) => keep(new Slot(name, entry, value)));
  }

  #free(slot: Slot): void {
    if (this.#slots.get(slot.name) === slot) this.#slots.delete(slot.name);
    this.#reader.free?.(slot.value);
  }
}
