// `tickwright/terminal`: what a game's terminal view needs.

export type { RoomInfo } from './sim/authority/index.ts';
export { button, Encoder, Grid, List, plain, TextField, widthOf, wrap } from './view/cells/index.ts';
export type { Align, BarOptions, BoxOptions, ButtonOptions, Cell, CellInput } from './view/cells/index.ts';
export type { CellPoint, ColorDepth, ColorName, FieldOptions, KeyStroke } from './view/cells/index.ts';
export type { ListOptions, MouseButton, Paint, ParagraphOptions, Region } from './view/cells/index.ts';
export type { Span, Style, Text, Track, WriteOptions } from './view/cells/index.ts';
export { runJob } from './view/jobs/index.ts';
export { openLobby } from './view/features/index.ts';
export type { JoinOptions, Lobby, Online } from './view/features/index.ts';
export { terminalView } from './view/terminal/index.ts';
export type { TerminalFiles, TerminalFrame, TerminalView } from './view/terminal/index.ts';
