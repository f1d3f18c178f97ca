import type { Fields, Inits } from '../../core/schema/index.ts';

/** A room on a server, as players are told of it. */
export interface RoomInfo {
  /** Whoever has it can join, so a private room's is its secret. */
  readonly code: string;
  /** A player's text. Show it as text. */
  readonly title: string;
  /** Seats that are taken, or kept for a player who may come back. */
  readonly players: number;
  readonly seats: number;
  readonly spectators: number;
  /** It is false for every room in a lobby's list. */
  readonly private: boolean;
}

/** The room that a client asks a server to open. */
export interface NewRoom<Setup extends Fields = Fields> {
  /** Other players see it in the list. It has at most 60 characters. */
  readonly title?: string;
  /** Keeps it out of the list and out of quick joins, so that only its code leads to it. */
  readonly private?: boolean;
  /** At most the rules' own number, which is the default. */
  readonly seats?: number;
  /** Values for the rules' `setup`. */
  readonly setup?: Inits<Setup>;
}
