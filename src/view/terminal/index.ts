export type { TerminalFiles, TerminalFrame } from './frame.ts';
export { TerminalPresenter } from './presenter.ts';
export type { TerminalSurroundings } from './presenter.ts';
export { terminalView } from './view.ts';
export type { TerminalView } from './view.ts';
