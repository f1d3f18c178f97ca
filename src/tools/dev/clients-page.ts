export const CLIENTS_PATH = '/@tickwright/clients';

/** Lag and jitter are of the round trip, and loss is of each direction. */
const SLIDERS = [
  { name: 'lag', label: 'Lag', max: 500, step: 10, unit: 'ms' },
  { name: 'jitter', label: 'Jitter', max: 150, step: 5, unit: 'ms' },
  { name: 'loss', label: 'Loss', max: 50, step: 1, unit: '%' },
];

const STYLE = `
html { height: 100%; color-scheme: dark; accent-color: #e8a33d; font: 13px system-ui, sans-serif; color: #e8ecf2; background: #101217; }
body { display: grid; grid-template-rows: auto 1fr; height: 100%; margin: 0; }
header, form, label { display: flex; flex-wrap: wrap; align-items: center; gap: 6px 22px; }
header { padding: 9px 12px; background: #1a1d25; }
h1 { margin: 0 auto 0 0; font-size: 14px; }
label { gap: 8px; color: #97a1b3; }
output { width: 6ch; color: #e8ecf2; font-family: ui-monospace, monospace; }
main { display: grid; grid-template-columns: repeat(var(--columns), 1fr); grid-auto-rows: 1fr; gap: 6px; padding: 6px; min-height: 0; }
iframe { width: 100%; height: 100%; min-height: 0; border: 0; border-radius: 6px; outline: 2px solid #262b36; background: #000; }
iframe.focused { outline-color: #e8a33d; }`;

/** Each game reads `conditions` from its frame, and follows changes to it. */
const SCRIPT = `
const form = document.querySelector('form');
const frames = [...document.querySelectorAll('iframe')];
for (const frame of frames) {
  frame.conditions = {};
  frame.src = '/' + location.search;
}
function apply() {
  const { lag, jitter, loss, target } = form.elements;
  const chosen = { delay: lag.value / 2, jitter: jitter.value / 2, loss: loss.value / 100 };
  const perfect = { delay: 0, jitter: 0, loss: 0 };
  for (const frame of frames)
    Object.assign(frame.conditions, !target.value || target.value === frame.name ? chosen : perfect);
  for (const slider of [lag, jitter, loss]) slider.nextElementSibling.value = slider.value + ' ' + slider.dataset.unit;
}
form.addEventListener('input', apply);
apply();
// No event tells a page that the focus has gone from one of its frames to another.
setInterval(() => frames.forEach((frame) => frame.classList.toggle('focused', frame === document.activeElement)), 100);`;

/** A page that shows a game several times over, each as a client of the development server's room. */
export function clientsPage(name: string, count: number): string {
  const title = name.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
  const clients = Array.from({ length: count }, (_, i) => `Client ${i + 1}`);
  const sliders = SLIDERS.map(
    ({ name: field, label, max, step, unit }) =>
      `<label>${label} <input name="${field}" type="range" value="0" max="${max}" step="${step}" data-unit="${unit}"><output></output></label>`,
  );
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} × ${count}</title>
<link rel="icon" href="data:,">
<style>${STYLE}</style>
<header>
  <h1>${title}</h1>
  <form>
    ${sliders.join('\n    ')}
    <label>For <select name="target"><option value="">All clients${clients.map((client) => `<option>${client}`).join('')}</select></label>
  </form>
</header>
<main style="--columns: ${Math.ceil(Math.sqrt(count))}">
  ${clients.map((client) => `<iframe name="${client}" title="${client}" allow="gamepad; fullscreen; autoplay"></iframe>`).join('\n  ')}
</main>
<script type="module">${SCRIPT}</script>
</html>
`;
}
