// What `@jsxImportSource tickwright/editor` compiles to, so that plug-ins share the editor's copy of Preact.

export { Fragment, jsx, jsxDEV, jsxs } from 'preact/jsx-runtime';
export type { JSX } from 'preact/jsx-runtime';
