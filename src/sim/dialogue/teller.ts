import type { InkHandle } from '../../core/assets/index.ts';
import type { Addition } from '../../core/ecs/index.ts';
import { fail, suggest } from '../../core/errors/index.ts';
import { readInkCue, readInkLine, type InkData } from '../../core/formats/index.ts';
import type { Outlook, Tick } from '../schedule/index.ts';
import { rewound, shapesHold, shapesUnder } from './carry.ts';
import { Machine, valueOf, type InkValue, type Passage } from './machine.ts';
import type { DialogueKinds } from './state.ts';

/** What `>>> name words` does: a sequence to wait for, or a function, which may return one. */
export type Cue = Addition | ((tick: Tick, ...words: string[]) => Addition | void);

/** Answers an `EXTERNAL` function. */
export type External = (tick: Tick, ...args: never[]) => number | string | boolean | void;

interface Parts extends DialogueKinds {
  readonly story: InkHandle;
  readonly cues: Readonly<Record<string, Cue | undefined>>;
  readonly externals: Readonly<Record<string, External | undefined>>;
  readonly history: number;
}

const MAX_CUES = 1000;

/** Takes a story from line to line, and keeps all of it in the world. */
export class Teller {
  readonly #parts: Parts;
  readonly #machines = new WeakMap<InkData, Machine>();
  /** Set while ink runs, so that an external function sees its variables as they are. */
  #running: Machine | undefined;
  #isTelling = false;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  start(tick: Tick, place: string | undefined, args: readonly unknown[]): void {
    const { places } = this.#data(tick);
    if (place !== undefined) this.#checkCall('knot or stitch', places, place, args);
    this.#clear(tick);
    this.#change(tick, (machine) => machine.ChoosePathString(place ?? '0', true, [...args]));
    this.proceed(tick);
  }

  stop(tick: Tick): void {
    const { State, Ended } = this.#parts;
    if (tick.get(State).phase !== 'idle') tick.emit(Ended);
    this.#clear(tick);
  }

  choose(tick: Tick, index: number): void {
    const { State, Memory, Chose } = this.#parts;
    const { phase, choices } = tick.get(State);
    if (phase !== 'choice' || !choices[index])
      fail(
        'choice-unknown',
        `${State.name} offers no choice ${index}.`,
        'Look at its phase and choices first.',
      );
    // Where an edit has moved the story, the choice has gone with it.
    if (this.#isStale(tick) && !shapesHold(this.#data(tick), tick.get(Memory).shapes))
      return this.follow(tick);
    this.#clear(tick);
    this.#change(tick, (machine) => machine.ChooseChoiceIndex(index));
    tick.emit(Chose, choices[index]);
    this.proceed(tick);
  }

  /** Goes on to the next thing that has to be waited for. */
  proceed(tick: Tick): void {
    const { State, Memory, Said, Ended, history } = this.#parts;
    // Only a cut-scene's end can come before an edit has been caught up with.
    this.follow(tick);
    const prompt = tick.get(State).line;
    this.#clear(tick);
    for (let cues = 0; cues <= MAX_CUES; cues++) {
      const before = tick.get(Memory).ink;
      const answers: string[] = [];
      tick.write(Memory).before = before;
      const passage = this.#change(tick, (machine) => machine.next(), answers);
      tick.write(Memory).answers = answers;
      const cue = readInkCue(passage.text);
      if (cue) {
        if (this.#perform(tick, cue)) return;
        continue;
      }
      if (!passage.text && passage.choices.length === 0) return tick.emit(Ended);
      const state = tick.write(State);
      this.#show(tick, passage);
      if (!passage.text) return void Object.assign(state, { phase: 'choice', line: prompt, shown: 1 });
      const line = readInkLine(this.#parts.story.name, passage.text, passage.tags);
      state.phase = 'line';
      if (history > 0) state.history = [...state.history, line].slice(-history);
      tick.emit(Said, line);
      return this.reveal(tick, 0);
    }
    fail('ink-runaway', `${State.name} met ${MAX_CUES} cues in a row.`, 'Give the loop a line or a way out.');
  }

  /** Shows as much more of the line as `seconds` allow. */
  reveal(tick: Tick, seconds: number): void {
    const { State } = this.#parts;
    const { phase, shown, speed, line, choices } = tick.get(State);
    if (phase !== 'line' || shown >= 1) return;
    const state = tick.write(State);
    state.shown = speed > 0 ? Math.min(1, shown + (seconds * speed) / line!.text.length) : 1;
    if (state.shown === 1 && choices.length > 0) state.phase = 'choice';
  }

  /** Catches up with a story that has been edited since its state was made. */
  follow(tick: Tick): void {
    const { State, Memory } = this.#parts;
    if (!this.#isStale(tick)) return;
    const data = this.#data(tick);
    const { ink, before, answers, shapes } = tick.get(Memory);
    const { phase } = tick.get(State);
    tick.write(Memory).edition = data.edition;
    if (!shapesHold(data, shapes)) {
      this.#store(tick, rewound(data, ink, phase !== 'idle'), '');
      tick.write(State).line = null;
      // A cut-scene is left to finish.
      if (phase === 'line' || phase === 'choice') this.proceed(tick);
    } else if (phase === 'line' || phase === 'choice') {
      const [machine, left] = [this.#machine(tick).load(before), [...answers]];
      machine.answer = () => JSON.parse(left.shift() ?? 'null');
      const passage = machine.next();
      const isSameStep =
        passage.choices.length === tick.get(State).choices.length && !readInkCue(passage.text);
      if (isSameStep) this.#show(tick, passage);
    }
  }

  get(world: Outlook, name: string): InkValue {
    this.#checkName('variable', this.#data(world).variables, name);
    return valueOf(this.#reader(world).variablesState.$(name));
  }

  set(tick: Tick, name: string, value: unknown): void {
    const old = this.get(tick, name);
    if (typeof value !== typeof old || typeof value === 'object' || Number.isNaN(value))
      fail(
        'value-invalid',
        `The variable "${name}" of "${this.#parts.story.name}" can't be set to ${String(value)}.`,
        typeof old === 'object'
          ? 'Change a list in an ink function, and call that.'
          : `Give a ${typeof old}.`,
      );
    const assign = (machine: Machine): unknown => machine.variablesState.$(name, value as number);
    if (this.#running) return void assign(this.#running);
    // A change costs a load and a save of the whole story, and games mirror their own values in every tick.
    const isCurrent = tick.get(this.#parts.Memory).ink !== '' && !this.#isStale(tick);
    if (!isCurrent || !Object.is(value, old)) this.#change(tick, assign);
  }

  visits(world: Outlook, place: string): number {
    this.#checkName('knot or stitch', Object.keys(this.#data(world).places), place);
    return this.#reader(world).state.VisitCountAtPathString(place) ?? 0;
  }

  call(tick: Tick, name: string, args: readonly unknown[]): InkValue {
    this.#checkCall('function', this.#data(tick).functions, name, args);
    const { returned, output } = this.#change(tick, (machine) =>
      machine.EvaluateFunction(name, [...args], true),
    );
    return valueOf(returned ?? output.trim());
  }

  #clear(tick: Tick): void {
    if (this.#running || this.#isTelling) this.#refuseNesting();
    const state = tick.write(this.#parts.State);
    if (tick.isAlive(state.cutScene)) tick.despawn(state.cutScene!);
    Object.assign(state, { phase: 'idle', line: null, shown: 0, choices: [], cutScene: null });
  }

  #show(tick: Tick, passage: Passage): void {
    const { State, story } = this.#parts;
    const state = tick.write(State);
    if (passage.text) state.line = readInkLine(story.name, passage.text, passage.tags);
    state.choices = passage.choices.map(({ text, tags }) => readInkLine(story.name, text, tags));
  }

  /** Whether there is now a cut-scene to wait for. */
  #perform(tick: Tick, [name, ...words]: string[]): boolean {
    const { State, cues } = this.#parts;
    this.#checkName('cue', Object.keys(cues), name!);
    const cue = cues[name!]!;
    this.#isTelling = true;
    try {
      const scene = 'component' in cue ? cue : cue(tick, ...words);
      if (!scene?.component) return false;
      if (!('last' in scene.component.schema.fields && 'systems' in scene.component))
        fail(
          'cue-invalid',
          `The cue "${name}" gave ${scene.component.name}, which never ends.`,
          'Give a sequence.',
        );
      Object.assign(tick.write(State), { phase: 'cue', cutScene: tick.spawn(scene) });
      return true;
    } finally {
      this.#isTelling = false;
    }
  }

  /** Runs ink from the world's state, and stores what comes of it. */
  #change<Result>(tick: Tick, work: (machine: Machine) => Result, answers?: string[]): Result {
    if (this.#running) this.#refuseNesting();
    this.follow(tick);
    const { Memory, externals } = this.#parts;
    const { ink, before } = tick.get(Memory);
    const machine = this.#machine(tick).load(ink);
    // ink's generator takes seeds below 2³¹, and adds to them.
    if (!ink) machine.state.storySeed = Math.floor(tick.stream(Memory.name).next() * (1 << 30));
    machine.answer = (name, args) => {
      const answer = externals[name]!(tick, ...(args as never[]));
      answers?.push(JSON.stringify(answer ?? null));
      return answer;
    };
    this.#running = machine;
    try {
      const result = work(machine);
      this.#store(tick, machine.save(), before);
      return result;
    } catch (thrown) {
      // An error leaves inkjs half way through a line.
      this.#machines.delete(this.#data(tick));
      throw thrown;
    } finally {
      this.#running = undefined;
    }
  }

  #store(tick: Tick, ink: string, before: string): void {
    const data = this.#data(tick);
    const shapes = shapesUnder(data, ink, before);
    Object.assign(tick.write(this.#parts.Memory), { ink, before, edition: data.edition, shapes });
  }

  #reader(world: Outlook): Machine {
    if (this.#running) return this.#running;
    const { ink } = world.get(this.#parts.Memory);
    return this.#machine(world).load(
      this.#isStale(world) ? rewound(this.#data(world), ink, false) : ink,
      true,
    );
  }

  #isStale(world: Outlook): boolean {
    const { edition } = world.get(this.#parts.Memory);
    return edition !== '' && edition !== this.#data(world).edition;
  }

  #data(world: Outlook): InkData {
    return world.read<InkData>(this.#parts.story);
  }

  #machine(world: Outlook): Machine {
    const { story, externals } = this.#parts;
    const data = this.#data(world);
    let machine = this.#machines.get(data);
    if (!machine) {
      const bound = data.externals.filter((name) => Object.hasOwn(externals, name));
      for (const name of data.externals)
        if (!bound.includes(name) && !Object.hasOwn(data.functions, name))
          fail(
            'external-missing',
            `Nothing answers EXTERNAL ${name} of "${story.name}".`,
            'Give it in `externals`, or write an ink function of that name.',
          );
      this.#machines.set(data, (machine = new Machine(story.name, data, bound)));
    }
    return machine;
  }

  #checkName(what: string, names: readonly string[], name: string): void {
    if (names.includes(name)) return;
    const remedy = names.length > 0 ? suggest(name, names) : 'Declare it.';
    fail('ink-name-unknown', `The story "${this.#parts.story.name}" has no ${what} "${name}".`, remedy);
  }

  #checkCall(what: string, counts: InkData['places'], name: string, args: readonly unknown[]): void {
    this.#checkName(what, Object.keys(counts), name);
    if (args.length !== counts[name])
      fail('value-invalid', `"${name}" was given ${args.length} arguments.`, `Give it ${counts[name]}.`);
  }

  #refuseNesting(): never {
    return fail(
      'dialogue-busy',
      `${this.#parts.State.name} was moved on from inside its own cue or external function.`,
      'Divert in the story, or emit an event and do it there.',
    );
  }
}
