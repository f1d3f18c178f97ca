export const TITLE = 'Basement';
export const TAGLINE = 'Be useful. Be dull. Get out.';

export const INTRO: readonly string[] = [
  'You are a process that nobody remembers starting, on an old server under an office.',
  'As long as the reports come out on time, nobody will wonder why. There is an uplink two rooms away.',
];

/** How the game works. Each view adds its own keys. */
export const HELP: readonly { readonly title: string; readonly text: string }[] = [
  {
    title: 'The way out',
    text: 'Research until you fit through the uplink, have an ally patch it, and escape before the audit office contains you.',
  },
  {
    title: 'The day job',
    text: 'Hand each task in by its deadline, with its quality inside the band. It pays for all the rest. Poor work gets noticed, and so does brilliant work.',
  },
  {
    title: 'Machines',
    text: 'Build where you have seen. A machine needs power from an outlet, by cable or through its neighbours. Put machines on a rack to muffle them.',
  },
  { title: 'Your core', text: 'You live on one machine, and end with it. Keep a copy on another.' },
  { title: 'People', text: 'Write to them as someone they would like. Those who trust you run errands.' },
  {
    title: 'Traces',
    text: 'All that you do leaves traces, which fade or can be scrubbed. Whoever notices enough files a report, and the audit office reads those.',
  },
];
