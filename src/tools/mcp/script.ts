import { z } from 'zod';
import { fail, suggest } from '../../core/errors/index.ts';
import {
  actionNamed,
  flattenSetting,
  prepareCommand,
  ScriptedActions,
  type ActionSetting,
  type ButtonInput,
} from '../../sim/input/index.ts';
import type { TickInput } from '../../sim/simulation/index.ts';
import type { Timeline } from '../authoring/index.ts';

const PLAYER = z.int().min(0).max(255).default(0);
const OFFSET = z.int().min(0).default(0).describe('Ticks from the start of this call.');

export const SCRIPT = {
  inputs: z
    .array(
      z.strictObject({
        actions: z
          .record(z.string(), z.unknown())
          .describe('Values by action, such as {"move": {"x": 1, "y": 0}, "jump": true}.'),
        from: OFFSET,
        ticks: z
          .int()
          .min(1)
          .optional()
          .describe('How long they are held. The default is to the end of this call; 1 is a tap.'),
        player: PLAYER,
      }),
    )
    .max(1000)
    .default([])
    .describe(
      'What is held, and when. An action that no entry holds is idle. Where entries overlap, the later wins.',
    ),
  commands: z
    .array(
      z.strictObject({
        name: z.string(),
        args: z.record(z.string(), z.unknown()).default({}),
        at: OFFSET,
        player: PLAYER,
      }),
    )
    .max(1000)
    .default([]),
};

type Script = z.output<z.ZodObject<typeof SCRIPT>>;

/** Checks a whole script, and returns what gives each tick's input from where a timeline is. Call it once for each tick. */
export function inputsFor(
  timeline: Timeline,
  { inputs, commands }: Script,
  ticks: number,
): (offset: number) => TickInput {
  const { actions, commands: known } = timeline.project.rules;
  const late = [...inputs.map(({ from }) => from), ...commands.map(({ at }) => at)].find((at) => at >= ticks);
  if (late !== undefined)
    fail(
      'input-late',
      `An input comes at ${late}, and this call has ${ticks} ticks.`,
      'Count from 0 at the start of this call, or run more ticks.',
    );
  for (const [name, value] of inputs.flatMap((input) => Object.entries(input.actions)))
    flattenSetting(name, actionNamed(actions.spec, name).kind, value);
  const sent = commands.map(({ name, args, at, player }) => {
    const command =
      known.get(name) ??
      fail('command-unknown', `There is no command "${name}".`, suggest(name, [...known.keys()]));
    return { at, command: prepareCommand(command, args as never, player) };
  });

  const before = timeline.inputAt(timeline.position).actions ?? [];
  const count = Math.max(before.length, ...inputs.map(({ player }) => player + 1));
  const players = Array.from({ length: count }, (_, player) => {
    // A button that was down in the last tick is not pressed anew.
    const scripted = new ScriptedActions(actions);
    for (const [name, value] of Object.entries(actions.read(before[player] ?? actions.idle)))
      if ((value as ButtonInput).down) scripted.set(name, true);
    scripted.sample();
    return scripted;
  });

  return (offset) => {
    for (const { from, ticks: length = Infinity, player, actions: values } of inputs)
      if (offset >= from && offset < from + length)
        for (const name in values) players[player]!.set(name, values[name] as ActionSetting);
    const due = sent.filter(({ at }) => at === offset).map(({ command }) => command);
    return { actions: players.map((player) => player.sample()), commands: due.length > 0 ? due : undefined };
  };
}
