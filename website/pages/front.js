import { readText } from '../checkout.js';
import { withRatiosMarked } from '../manual/ratios.js';
import { codeBlock, renderMarkdown } from '../markdown.js';
import { cards, player } from './samples.js';

const SUMMARY =
  'A game’s rules are a deterministic simulation that runs unchanged in a browser, on a server, in a terminal and in a test.';

const STRENGTHS = [
  [
    'time-travel',
    'Scrub to any tick',
    'Ask which system last changed a value. Edit a rule, and the same input runs again.',
  ],
  ['multiplayer', 'Go online', 'Mark what replicates and what clients predict. Your systems don’t change.'],
  ['checking', 'Find bugs by playing', 'The fuzzer plays at random, and shrinks each failure to a replay.'],
  ['3d', '2D and 3D alike', 'Sprites, tile maps, glTF and baked light, on WebGPU or WebGL2.'],
  [
    'content',
    'Assets with types',
    'Save a file from Aseprite, Tiled or Blender. A misspelt name doesn’t compile.',
  ],
  [
    'cli',
    'Ship what you use',
    'A build holds only the parts that your game reaches, and runs on any static host.',
  ],
];

/** The code, the figures and the limits are the README's, so that each is written and tested once. */
function readmeParts() {
  const readme = readText('README.md');
  function need(pattern, what) {
    const found = pattern.exec(readme)?.[1];
    if (!found) throw new Error(`The front page shows README.md's ${what}, which is missing.`);
    return found;
  }
  const block = (language, holding) =>
    need(new RegExp(`\`\`\`${language}.*\n([^\`]*${holding}[^\`]*)\`\`\``), `code with "${holding}"`);
  const section = (title) => need(new RegExp(`\n## ${title}\n([^]*?)(?:\n## |$)`), `section "${title}"`);
  return {
    // Its comments are too wide for half a page, so each goes above its command.
    commands: block('sh', 'npm start').replace(/^(.+?) +(# .*)$/gm, '$2\n$1'),
    rules: block('ts', 'export default rules'),
    test: block('ts', 'await simulate'),
    speed: section('Speed'),
    limits: section('Limits'),
  };
}

const step = (title, line, code) =>
  `<section class="step"><div><h2>${title}</h2><p>${line}</p></div>${code}</section>`;

export function frontPage(samples, firstPage, addresses) {
  const { commands, rules, test, speed, limits } = readmeParts();
  // Names in the table of speeds are the peers', and so link to nothing.
  const prose = (text) => renderMarkdown(text, 'README.md', { addressOfFile: addresses.addressOfFile }).body;
  const strengths = STRENGTHS.map(
    ([page, title, line]) =>
      `<li><a href="/docs/${page}.html"><strong>${title}</strong><span>${line}</span></a></li>`,
  );
  const body = `<section class="hero">
<div>
<p class="kicker">A 2D and 3D game engine for TypeScript</p>
<h1>Write the rules once. <em>Rewind, test and play them anywhere.</em></h1>
<p class="lead">${SUMMARY}</p>
<p class="actions"><a class="primary" href="/${firstPage.path}">Make a game</a><a href="/samples/index.html">Play the samples</a></p>
</div>
${player(samples[0])}
</section>
${step('Rules are plain functions', 'They read input and change typed data. The engine draws, saves and sends the rest.', codeBlock(rules, 'ts'))}
${step('A test needs no browser', 'The same seed and the same input always give the same game.', codeBlock(test, 'ts'))}
${step('Start from a clone', 'It needs only Node.', codeBlock(commands, 'sh'))}
<section><h2>What that gives you</h2><ul class="tiles">${strengths.join('')}</ul></section>
<section>
<h2>An editor on your own files</h2>
<p>It plays the game in place, and its timeline goes back to any tick. <a href="/docs/editor.html">The editor</a> has the rest.</p>
<img class="screen" src="${addresses.addressOfFile('docs/images/editor.jpg', 'the front page')}" alt="The editor, with a level open and its timeline beneath" loading="lazy">
</section>
<section><h2>Play the samples</h2>${cards(samples.slice(1, 9))}<p><a href="/samples/index.html">All ${samples.length} samples</a></p></section>
<section class="pair">
<div><h2>Speed</h2>${withRatiosMarked(prose(speed)).html}</div>
<div><h2>Limits</h2>${prose(limits)}</div>
</section>`;
  const title = 'Tickwright: a 2D and 3D game engine for TypeScript';
  return { path: 'index.html', title, summary: SUMMARY, look: 'front', body };
}
