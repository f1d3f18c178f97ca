export const range = (length, make) => Array.from({ length }, (_, at) => make(at));

/** Makers of accessors in one buffer of a glTF-Transform document, from arrays nested to any depth. */
export function accessorsOf(document) {
  const buffer = document.createBuffer();
  const accessor = (type, array, values) =>
    document
      .createAccessor()
      .setType(type)
      .setArray(array.from(values.flat(Infinity)))
      .setBuffer(buffer);
  return { accessor, floats: (type, values) => accessor(type, Float32Array, values) };
}

/** The triangles between vertices that are listed row by row. */
export function gridIndices(rows, columns) {
  const corners = [0, columns, 1, 1, columns, columns + 1];
  return range(rows - 1, (row) =>
    range(columns - 1, (column) => corners.map((step) => row * columns + column + step)),
  ).flat(2);
}
