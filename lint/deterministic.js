import { globalHazards, INEXACT_MATH, membersTaken, methodHazard } from './hazards.js';

/** Bans whatever could make a tick come out differently on another run or machine. */
export const deterministic = {
  create(context) {
    const report = (node, { problem, remedy }) => context.report({ node, message: `${problem} ${remedy}` });
    return {
      MemberExpression(node) {
        const hazard = methodHazard(node);
        if (hazard) report(node, hazard);
      },
      Program() {
        for (const node of globalValues(context))
          for (const hazard of globalHazards(node)) report(node, hazard);
      },
    };
  },
};

/** Bans maths whose last bit differs between engines, in code that the project loader doesn't rewrite. */
export const exactMaths = {
  create(context) {
    const report = (node, message) => context.report({ node, message });
    const checkOperator = (node) => {
      if (!node.operator.startsWith('**')) return;
      report(node, "The result of ** differs between engines. Multiply, or use Tickwright's pow().");
    };
    return {
      BinaryExpression: checkOperator,
      AssignmentExpression: checkOperator,
      Program() {
        for (const node of globalValues(context)) {
          const problem = mathProblem(node);
          if (problem) report(node, problem);
        }
      },
    };
  },
};

function mathProblem(node) {
  const indirect = node.name === 'globalThis' && membersTaken(node).includes('Math');
  if (indirect && globalHazards(node).length === 0) return 'Name Math directly, so that it can be checked.';
  for (const name of node.name === 'Math' ? membersTaken(node) : []) {
    if (name === undefined) return 'Name the member of Math directly, so that it can be checked.';
    if (INEXACT_MATH.has(name)) return `Math.${name} differs between engines. Use Tickwright's ${name}().`;
  }
  return undefined;
}

/** The identifiers that read a value which the file doesn't declare. */
function globalValues(context) {
  const scope = context.sourceCode.scopeManager.globalScope;
  const builtIn = scope.variables
    .filter(({ defs }) => defs.length === 0)
    .flatMap(({ references }) => references);
  const values = [...scope.through, ...builtIn].filter((reference) => reference.isValueReference !== false);
  return new Set(values.map(({ identifier }) => identifier).filter((node) => !isInType(node)));
}

function isInType({ parent }) {
  return parent.type === 'TSTypeQuery' || parent.type === 'TSQualifiedName';
}
