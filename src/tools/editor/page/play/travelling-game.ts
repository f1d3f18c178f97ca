import type { Snapshot } from '../../../../core/ecs/index.ts';
import type { Fields, Inits } from '../../../../core/schema/index.ts';
import { Game, type GameOptions, type Project } from '../../../../runtime/game/index.ts';
import type { Command, Outcome } from '../../../../sim/input/index.ts';
import type { Recorder } from '../../../../sim/replay/index.ts';
import type { TickInput, TickResult } from '../../../../sim/simulation/index.ts';
import { replayOf, type Timeline } from '../../../authoring/index.ts';

/** A game whose ticks go into a timeline, which it is given as its `playback`. While that is unset, it takes live input. */
export class TravellingGame extends Game {
  readonly timeline: Timeline;
  /** The editor's pause, which leaves `paused` to the game's own menus. */
  held = true;
  afterFrame: (() => void) | undefined;

  constructor(project: Project, options: GameOptions) {
    super(project, { ...options, profiler: (options.playback as Timeline).profiler });
    this.timeline = options.playback as Timeline;
  }

  override frame(timeMs: number): void {
    if (this.held) {
      this.pacer.advance(timeMs, 0);
      this.draw(1, this.pacer.dt);
    } else {
      // A pause menu that was open when the run was wound back mustn't hold up its replay.
      if (this.playback) this.paused = false;
      super.frame(timeMs);
    }
    this.afterFrame?.();
  }

  /** The game's own buttons can be clicked at any time, and the past takes no commands. */
  override send<F extends Fields, Reason extends string>(
    command: Command<F, Reason>,
    args: Inits<F> | undefined,
    player: number,
    reply: (outcome: Outcome<Reason>) => void,
  ): void {
    if (!this.playback) super.send(command, args, player, reply);
    else reply({ ok: false, reason: 'game-stopped', message: 'The editor has paused the game.' });
  }

  override restore(snapshot: Snapshot, options?: { anew?: boolean }): void {
    const { playback } = this;
    this.playback = undefined;
    super.restore(snapshot, options);
    this.playback = playback;
    this.timeline.beginAnew();
  }

  override record(): Pick<Recorder, 'replay'> {
    return { replay: () => replayOf(this.timeline) };
  }

  protected override advance(input: TickInput): TickResult {
    return this.timeline.record(input);
  }
}
