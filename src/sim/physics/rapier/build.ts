import { fail } from '../../../core/errors/index.ts';
import type { Exports } from './exports.ts';

/** What is used of it. The simulation compiles against ES2022 alone, which doesn't declare it. */
declare const WebAssembly: {
  readonly Module: {
    new (bytes: Uint8Array): object;
    imports(module: object): { readonly module: string; readonly name: string }[];
  };
  readonly Instance: new (module: object, imports: object) => { readonly exports: Exports };
};

/** Where a body's state lies in Rapier's memory, counted in 32-bit words. They are those of the pinned release. */
export interface BodyLayout {
  /** From the set of bodies to the pointer to its array. */
  readonly array: number;
  readonly stride: number;
  readonly position: number;
  /** A quaternion, or a cosine and a sine. */
  readonly rotation: number;
  readonly velocity: number;
  readonly spin: number;
  /** For how many seconds it has been slow enough to sleep. */
  readonly slowFor: number;
  /** Its lowest byte. */
  readonly asleep: number;
}

/** One of Rapier's WebAssembly files. It is compiled when first used, so importing it needs no wait. */
export class Build {
  readonly axes: 2 | 3;
  readonly layout: BodyLayout;
  readonly #base64: string;
  #module: object | undefined;

  constructor(axes: 2 | 3, layout: BodyLayout, base64: string) {
    this.axes = axes;
    this.layout = layout;
    this.#base64 = base64;
  }

  /** `find` gives each import, by its name without the bindings' prefixes and hash. */
  instantiate(find: (name: string) => unknown): Exports {
    const module = this.#compile();
    const imports: Record<string, Record<string, unknown>> = {};
    for (const { module: from, name } of WebAssembly.Module.imports(module))
      (imports[from] ??= {})[name] = find(name.replace(/^(?:__wbg_)?(?:__wbindgen_)?|_[\da-f]{16}$/g, ''));
    return new WebAssembly.Instance(module, imports).exports;
  }

  #compile(): object {
    try {
      return (this.#module ??= new WebAssembly.Module(decode(this.#base64)));
    } catch (cause) {
      const remedy = "It needs SIMD, and a page's content policy must allow 'wasm-unsafe-eval'.";
      return fail('physics-unavailable', "Rapier's WebAssembly could not be compiled.", remedy, { cause });
    }
  }
}

/** Not `atob`, which some JavaScript shells lack. */
function decode(text: string): Uint8Array<ArrayBuffer> {
  const digits = new Uint8Array(128);
  [...'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/'].forEach(
    (letter, value) => (digits[letter.charCodeAt(0)] = value),
  );
  const bytes = new Uint8Array((text.length / 4) * 3);
  for (let from = 0, to = 0; from < text.length;) {
    let group = 0;
    for (let i = 0; i < 4; i++) group = (group << 6) | digits[text.charCodeAt(from++)]!;
    bytes[to++] = group >> 16;
    bytes[to++] = group >> 8;
    bytes[to++] = group;
  }
  return bytes.subarray(0, bytes.length - (text.endsWith('==') ? 2 : text.endsWith('=') ? 1 : 0));
}
