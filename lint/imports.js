/** A visitor that calls `check(specifier, node)` for every way of naming another module. */
export function visitImports(check) {
  const visit = ({ source }) => {
    if (source) check(specifierOf(source), source);
  };
  return {
    ImportDeclaration: visit,
    ExportNamedDeclaration: visit,
    ExportAllDeclaration: visit,
    ImportExpression: visit,
    TSImportType: visit,
  };
}

/** Without a bundler's query, such as `?raw`. Undefined when it is computed at run time. */
function specifierOf(source) {
  const plainTemplate = source.type === 'TemplateLiteral' && source.expressions.length === 0;
  const text = plainTemplate ? source.quasis[0].value.cooked : source.value;
  return typeof text === 'string' ? text.split('?')[0] : undefined;
}
