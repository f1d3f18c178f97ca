export type { TerminalEvent } from './events.ts';
export { keyNamed, strokeOf } from './keys.ts';
export { TerminalProgram } from './program.ts';
export { TerminalGame } from './terminal-game.ts';
export type { TerminalGameOptions } from './terminal-game.ts';
export { requireTerminal } from './tty.ts';
