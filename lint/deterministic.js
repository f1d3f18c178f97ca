const words = (text) => new Set(text.trim().split(/\s+/));

// Listing what is safe, and not what is banned, covers the whole DOM and whatever hosts add next.
const PURE_GLOBALS = words(`
  undefined NaN Infinity arguments Object Function Array Boolean Number BigInt String Symbol RegExp JSON
  Map Set WeakMap WeakSet Promise Proxy Reflect Iterator
  Error AggregateError RangeError ReferenceError SyntaxError TypeError URIError
  ArrayBuffer SharedArrayBuffer Atomics DataView Int8Array Uint8Array Uint8ClampedArray Int16Array
  Uint16Array Int32Array Uint32Array Float32Array Float64Array BigInt64Array BigUint64Array
  isFinite isNaN parseFloat parseInt encodeURI encodeURIComponent decodeURI decodeURIComponent
  TextEncoder TextDecoder WebAssembly atob btoa structuredClone console
`);

const EXACT_MATH = words(`
  abs ceil clz32 floor fround imul max min round sign sqrt trunc E LN10 LN2 LOG10E LOG2E PI SQRT1_2 SQRT2
`);

const TIME_GLOBALS = words(`
  Date Temporal performance setTimeout setInterval setImmediate clearTimeout clearInterval
  requestAnimationFrame requestIdleCallback queueMicrotask
`);

const LOCALE_METHOD = /^(?:localeCompare|toLocale[A-Z]\w*)$/;

/** Bans whatever could make a tick come out differently on another run, engine or machine. */
export const deterministic = {
  create(context) {
    const report = (node, message) => context.report({ node, message });
    const checkOperator = (node) => {
      if (!node.operator.startsWith('**')) return;
      report(node, "The result of ** differs between engines. Multiply, or use Tickwright's pow().");
    };
    return {
      BinaryExpression: checkOperator,
      AssignmentExpression: checkOperator,
      MemberExpression(node) {
        const name = nameOf(node.property, node.computed) ?? '';
        if (LOCALE_METHOD.test(name))
          report(node, `${name} depends on the player's locale. Use it only in the view.`);
      },
      Program() {
        for (const node of globalValues(context.sourceCode.scopeManager.globalScope)) {
          const problem = node.name === 'Math' ? mathProblem(node) : globalProblem(node.name);
          if (problem) report(node, problem);
        }
      },
    };
  },
};

/** The identifiers that read a value which the file doesn't declare. */
function globalValues(scope) {
  const builtIn = scope.variables
    .filter(({ defs }) => defs.length === 0)
    .flatMap(({ references }) => references);
  const values = [...scope.through, ...builtIn].filter((reference) => reference.isValueReference !== false);
  return new Set(values.map(({ identifier }) => identifier).filter((node) => !isInType(node)));
}

function isInType({ parent }) {
  return parent.type === 'TSTypeQuery' || parent.type === 'TSQualifiedName';
}

function globalProblem(name) {
  if (PURE_GLOBALS.has(name)) return undefined;
  if (TIME_GLOBALS.has(name)) return `${name} follows real time, which a replay can't repeat. Count ticks.`;
  return `${name} reaches outside the simulation. A tick reads only the world and its input.`;
}

function mathProblem(node) {
  for (const name of membersTaken(node)) {
    if (name === undefined) return 'Name the member of Math directly, so that it can be checked.';
    if (name === 'random')
      return "Math.random can't be replayed. Draw from one of the simulation's random streams.";
    if (!EXACT_MATH.has(name)) return `Math.${name} differs between engines. Use Tickwright's ${name}().`;
  }
  return undefined;
}

/** The names read from an object at this use of it, with undefined for one that can't be known. */
function membersTaken(node) {
  const { parent } = node;
  if (parent.type === 'MemberExpression' && parent.object === node)
    return [nameOf(parent.property, parent.computed)];
  if (parent.type !== 'VariableDeclarator' || parent.id.type !== 'ObjectPattern') return [undefined];
  return parent.id.properties.map(({ key, computed }) => key && nameOf(key, computed));
}

function nameOf(key, computed) {
  if (key.type === 'Literal') return String(key.value);
  return computed ? undefined : key.name;
}
