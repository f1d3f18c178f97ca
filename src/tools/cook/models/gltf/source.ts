import { fail } from '../../../../core/errors/index.ts';
import { JsonDocument } from '../../../../runtime/config/index.ts';
import type { ImportJob } from '../../importer.ts';
import { EXPORT_AGAIN, Field } from '../../field.ts';

/** All that one model may unpack to and make, however small its file. */
const MAX_DECODED_BYTES = 2 ** 30;

const GLB = { mark: 0x46546c67, json: 0x4e4f534a, binary: 0x004e4942 };

/** A .gltf or .glb file while it is cooked. */
export class Source {
  readonly job: ImportJob;
  readonly root: Field;
  /** Reads as an object with every default. */
  readonly nothing: Field;
  /** A .glb file's own buffer. */
  readonly binary: Uint8Array | undefined;
  readonly #lists = new Map<string, Field[]>();
  #spent = 0;

  constructor(job: ImportJob) {
    this.job = job;
    const { json, binary } = splitChunks(job);
    const document = new JsonDocument(job.path, json);
    this.root = new Field({ document, code: 'model-invalid' });
    this.nothing = new Field({ document, code: 'model-invalid' }, null);
    this.binary = binary;
    const version = this.root.get('asset').get('version');
    if (!version.text().startsWith('2.'))
      version.reject(`this is glTF ${version.text()}.`, 'Export it as glTF 2.0.', 'model-unsupported');
  }

  /** One of the file's top-level lists. */
  list(name: string): Field[] {
    return remembered(this.#lists, name, () => this.root.get(name).items());
  }

  /** Call it before allocating, so that a huge declared count costs nothing. */
  spend(bytes: number, cause: Field): void {
    this.#spent += bytes;
    if (this.#spent > MAX_DECODED_BYTES)
      cause.reject('the model unpacks to more than 1 GiB.', 'Simplify it, or split it.', 'model-too-large');
  }

  /** The bytes at a URI, and the project path if they are a file's. */
  open(uri: Field): { bytes: Uint8Array; path?: string } {
    const text = uri.text();
    if (/^data:/i.test(text)) {
      const comma = text.indexOf(',');
      if (!/;base64$/i.test(text.slice(0, Math.max(0, comma)))) uri.reject('a data URI must be in base64.');
      return { bytes: Buffer.from(percentDecoded(text.slice(comma + 1)), 'base64') };
    }
    if (/^[a-z][a-z\d+.-]*:/i.test(text))
      uri.reject(
        `${text} is outside the project.`,
        'Put the file beside the model, and use a relative path.',
      );
    const path = this.job.resolve(percentDecoded(text));
    const bytes = this.job.read(path);
    this.spend(bytes.length, uri);
    return { bytes, path };
  }
}

export function remembered<Key, Value>(cache: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!cache.has(key)) cache.set(key, make());
  return cache.get(key)!;
}

/** Unlike `decodeURIComponent`, it leaves a bare % alone, which exporters write. */
function percentDecoded(text: string): string {
  return text.replace(/(?:%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString());
}

function splitChunks({ path, bytes }: ImportJob): { json: Uint8Array; binary?: Uint8Array | undefined } {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const refuse = (problem: string, remedy = EXPORT_AGAIN): never =>
    fail('model-invalid', `${path} ${problem}.`, remedy);
  const word = (at: number): number =>
    at + 4 > bytes.length ? refuse('is cut short') : view.getUint32(at, true);
  if (word(0) !== GLB.mark) {
    if (/\.gltf$/i.test(path)) return { json: bytes };
    refuse('is not binary glTF', 'Export it again, or fetch it if it is kept in Git LFS.');
  }
  if (word(4) !== 2) fail('model-unsupported', `${path} is glTF ${word(4)}.`, 'Export it as glTF 2.0.');
  const length = word(8);
  if (length > bytes.length) refuse('is cut short');

  const chunks = new Map<number, Uint8Array>();
  for (let at = 12; at + 8 <= length;) {
    const [type, end] = [word(at + 4), at + 8 + word(at)];
    if (end > length) refuse('is cut short');
    if (type === GLB.json || type === GLB.binary) remembered(chunks, type, () => bytes.subarray(at + 8, end));
    at = end;
  }
  const json = chunks.get(GLB.json) ?? refuse('has no JSON');
  // Some exporters pad with zeros where the specification asks for spaces.
  return {
    json: json.subarray(0, json.findLastIndex((byte) => byte !== 0) + 1),
    binary: chunks.get(GLB.binary),
  };
}
