/** The only file that knows the translator. */
export interface Translator {
  /** The first fault in some WGSL, if it has one. */
  faultIn(wgsl: string): Fault | undefined;
  /** GLSL ES 3.00 for one entry point of valid WGSL, or what stands in its way. */
  toGlsl(wgsl: string, stage: 'vertex' | 'fragment', entry: string): Glsl | Obstacle;
}

export interface Fault {
  readonly message: string;
  readonly offset: number;
}

export interface Obstacle {
  readonly obstacle: string;
  readonly isStorage: boolean;
}

export interface Glsl {
  /** Meets the contract of `GlslStage.source`. */
  readonly source: string;
  readonly blocks: readonly GlslName[];
  readonly textures: readonly GlslName[];
}

interface GlslName {
  readonly name: string;
  readonly group: number;
  readonly binding: number;
}

const CRASH = 'error: the translator crashed, as it does on a texture offset like vec2i(1) for vec2i(1, 1)';

export async function loadTranslator(): Promise<Translator> {
  const naga = await import('naga-wasm');
  type Handles = [ReturnType<typeof naga.parseWgsl>, ReturnType<typeof naga.validate>];

  function withModule<T>(wgsl: string, use: (...handles: Handles) => T, refused: (report: string) => T): T {
    let module, info;
    try {
      module = naga.parseWgsl(wgsl);
      info = naga.validate(module);
      return use(module, info);
    } catch (error) {
      if (error instanceof naga.NagaError) return refused(error.formatted);
      if (!(error instanceof WebAssembly.RuntimeError)) throw error;
      // A panic leaves the handles borrowed, and freeing them would throw.
      module = info = undefined;
      return refused(CRASH);
    } finally {
      info?.free();
      module?.free();
    }
  }

  return {
    faultIn: (wgsl) =>
      withModule(
        wgsl,
        () => undefined,
        (report) => readReport(report, wgsl),
      ),
    toGlsl(wgsl, stage, entryPoint) {
      const options = { version: '300 es', stage, entryPoint, flags: { forcePointSize: true } } as const;
      return withModule<Glsl | Obstacle>(
        wgsl,
        (module, info) => adapt(naga.writeGlsl(module, info, options)),
        (report) => ({
          obstacle: report.replace(/^error: /, '').trim(),
          isStorage: /BUFFER_STORAGE|IMAGE_LOAD_STORE/.test(report),
        }),
      );
    },
  };
}

function adapt(glsl: string): Glsl | Obstacle {
  const extension = /^#extension (\w+)/m.exec(glsl);
  if (extension) return { obstacle: `it would need ${extension[1]}`, isStorage: false };
  const source = glsl
    .replace(/^#version.*/, '')
    .replaceAll('gl_Position.z * 2.0 - gl_Position.w', 'CLIP_Z(gl_Position)')
    .replaceAll('naga_vs_first_instance', '_firstInstance')
    .replaceAll('uint(gl_InstanceID)', 'uint(gl_InstanceID + DRAW_ID)')
    .replaceAll('uint(gl_VertexID)', '(uint(gl_VertexID) + _baseVertex)')
    .replace(/\b_group_(\d+)_binding_(\d+)_([vf])s\b/g, '_g$1b$2$3')
    .replace(/uniform \w+( \{[^}]*_g(\d+b\d+[vf]))/g, 'uniform _u$2$1')
    .replace(/\b_(p2vs|vs2fs|fs2p)_location(?=\d)/g, '_$1');
  const names = (pattern: RegExp): GlslName[] =>
    [...source.matchAll(pattern)].map((match) => ({
      name: match[1]!,
      group: +match[2]!,
      binding: +match[3]!,
    }));
  return {
    source: (source.includes('_baseVertex') ? 'uniform highp uint _baseVertex;' : '') + source,
    blocks: names(/uniform (\w+) \{[^}]*_g(\d+)b(\d+)/g),
    textures: names(/uniform \w+ \w*sampler\w+ (_g(\d+)b(\d+)[vf])/g),
  };
}

/** A report's heading points at the enclosing function. Its last underline is the fault itself. */
function readReport(report: string, wgsl: string): Fault {
  const sourceLines = wgsl.split('\n');
  const messages: string[] = [];
  let [line, column, gutter, quotedLine] = [0, 0, 0, 0];
  for (const text of report.split('\n')) {
    const quoted = /^\s*(\d+) │/.exec(text);
    const said = /^(?:error:|\s*=) (.+)/.exec(text);
    if (quoted) {
      quotedLine = Number(quoted[1]) - 1;
      gutter = text.trimEnd().length - (sourceLines[quotedLine] ?? '').trimEnd().length;
    } else if (said) messages.push(said[1]!);
    else if (/^[\s│]*\^/.test(text)) {
      [line, column] = [quotedLine, Math.max(0, text.indexOf('^') - gutter)];
      const label = text.replace(/^[\s│^]*/, '');
      if (label && !label.startsWith('naga::')) messages.push(label);
    } else if (text.includes('╭')) line = quotedLine;
    if (quoted && text.includes('╭')) [line, column] = [quotedLine, 0];
  }
  const lineStart = sourceLines.slice(0, line).reduce((sum, text) => sum + text.length + 1, 0);
  const indent = Math.max(0, sourceLines[line]?.search(/\S/) ?? 0);
  return {
    message: plainly([...new Set(messages)].join(': ')),
    offset: lineStart + Math.max(column, indent),
  };
}

/** The translator numbers its functions and expressions, and names them as they were linked. The place says more. */
function plainly(message: string): string {
  return message
    .replace(/^Function \[\d+\] '[^']*' is invalid: /, '')
    .replace(/Expression \[\d+\] is invalid: /, '')
    .replace(
      /The type of \[\d+\] doesn't match the type stored in \[\d+\]/,
      'The value is not of the same type as what it is assigned to',
    );
}
