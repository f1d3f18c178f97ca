// `tickwright/editor`: the editor's page, and what a project's plug-ins are written with.

export * from './tools/editor/page/index.ts';
