import type { VNode } from 'preact';
import { kindsOf } from '../../../../core/ecs/index.ts';
import type { Timeline } from '../../../authoring/index.ts';
import type { Editor, PanelProps } from '../api.ts';
import { remember } from '../shell/remembered.ts';
import { Button, Empty, Select, Separator, Toolbar, type IconName } from '../widgets/index.ts';
import { clockOf } from './lanes.tsx';
import { Moment, type TimelineProps } from './moment.tsx';
import type { Player } from './player.ts';
import { Tracks } from './tracks.tsx';

const BUDGETS = [64, 256, 1024];
const SPEEDS = ['0.1', '0.25', '0.5', '1', '2', '4'].map((value) => ({ value, label: `${value}×` }));

export function TimelinePanel({ editor, visible }: PanelProps): VNode | null {
  const player = editor.play as Player;
  const { timeline } = player;
  if (!visible.value) return null;
  if (!timeline) {
    return (
      <Empty icon="history" title="Nothing is running">
        <p>Every tick that you play is kept here, to go back to, look into and play on from.</p>
        <div class="row">
          <Button onClick={() => editor.run('play.toggle')}>Play the game</Button>
          <Button onClick={() => editor.run('play.openReplay')}>Open a replay…</Button>
        </div>
      </Empty>
    );
  }
  const revision = player.revision.value;
  return (
    <div class="column grow play-timeline">
      <Controls editor={editor} player={player} timeline={timeline} revision={revision} />
      <div class="play-body">
        <Tracks player={player} timeline={timeline} revision={revision} />
        <Moment player={player} timeline={timeline} revision={revision} />
      </div>
    </div>
  );
}

function Controls({ editor, player, timeline }: TimelineProps & { editor: Editor }): VNode {
  const { position, length, firstTick, keyframes, simulation } = timeline;
  const resources = kindsOf(simulation.rules.findKind)
    .filter(({ role, name }) => role === 'resource' && !name.startsWith('$'))
    .flatMap(({ name, schema }) =>
      schema.names.map((field) => ({
        title: `${name}.${field}`,
        run: () => player.plot({ entity: null, component: name, field: [field] }),
      })),
    );
  const budgets = BUDGETS.map((megabytes) => ({
    title: `Keep later runs within ${megabytes} MB`,
    checked: megabytes === player.budget,
    run: () => remember('timeline.budget', (player.budget = megabytes)),
  }));
  return (
    <Toolbar label="Timeline">
      <CommandButton editor={editor} id="play.back" />
      <CommandButton editor={editor} id="play.replay" />
      <CommandButton editor={editor} id="play.playOn" />
      <Select
        label="Speed"
        value={`${player.speed.value}`}
        options={SPEEDS}
        onChange={(speed) => (player.speed.value = Number(speed))}
      />
      <span class="play-clock">
        {clockOf(position / simulation.tickRate)}
        <span class="muted">
          {' '}
          tick {firstTick + position} of {firstTick + length}
        </span>
      </span>
      <span class="grow ellipsis play-remark" role="status">
        {player.busy.value ?? remarkOn(player, timeline)}
      </span>
      <Button
        variant="quiet"
        title={`A snapshot every ${keyframes.interval} ticks`}
        onClick={(event) => editor.showMenu(event.currentTarget, budgets)}
      >
        {(keyframes.bytes / 2 ** 20).toFixed(1)} MB
      </Button>
      <Separator />
      <Button
        icon="chart"
        label="Plot a resource's field"
        disabled={resources.length === 0}
        onClick={(event) => editor.showMenu(event.currentTarget, resources)}
      />
      <CommandButton editor={editor} id="play.openReplay" />
      <CommandButton editor={editor} id="play.saveReplay" />
      <CommandButton editor={editor} id="play.exportTest" />
    </Toolbar>
  );
}

function remarkOn(player: Player, { divergence }: Timeline): VNode | string | undefined {
  if (divergence) return `This run leaves its recording at tick ${divergence.tick}.`;
  const count = player.comparison.value?.differing.length;
  if (!count) return count === 0 ? 'The run was made again. The edit changes no path.' : undefined;
  return (
    <>
      The edit changes {count === 1 ? 'one path' : `${count} paths`}: <span class="play-old">before</span>{' '}
      <span class="play-new">after</span>
    </>
  );
}

export function PlayBar({ editor }: { editor: Editor }): VNode {
  const isStopped = editor.play.state.value === 'stopped';
  return (
    <div class="row play-bar" role="group" aria-label="Play">
      <CommandButton
        editor={editor}
        id="play.toggle"
        icon={isStopped ? 'play' : 'stop'}
        label={isStopped ? 'Play' : 'Stop'}
      />
      <CommandButton editor={editor} id="play.scene" />
      <CommandButton editor={editor} id="play.pause" />
      <CommandButton editor={editor} id="play.step" />
      <CommandButton editor={editor} id="play.free" />
    </div>
  );
}

function CommandButton(props: { editor: Editor; id: string; icon?: IconName; label?: string }): VNode {
  const { editor, id } = props;
  const command = editor.commands.value.find((other) => other.id === id)!;
  return (
    <Button
      icon={props.icon ?? command.icon}
      label={props.label ?? command.title}
      pressed={command.checked?.()}
      disabled={command.enabled?.() === false}
      onClick={() => editor.run(id)}
    />
  );
}
