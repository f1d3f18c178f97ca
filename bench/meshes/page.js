// What every peer's page does alike.

export const sceneName = () => new URLSearchParams(location.search).get('scene');

export function addCanvas(size) {
  return document.body.appendChild(
    Object.assign(document.createElement('canvas'), { width: size, height: size }),
  );
}

/** `drawnMatrices` gives the world matrices that the benchmark checks, as column-major arrays. */
export function play(swarm, draw, drawnMatrices) {
  Object.assign(globalThis, { swarm, drawnMatrices });
  requestAnimationFrame(function frame() {
    requestAnimationFrame(frame);
    swarm.step();
    draw();
  });
}
