// Runs in the page of `tickwright view` and `tickwright shot ASSET`.

export { mount } from '../../../../hosts/browser/index.ts';
export { pathTracing } from '../../../../view/tracing/index.ts';
export { fetchExhibit, projectOf } from './project.ts';
export { runViewer } from './viewer.ts';
