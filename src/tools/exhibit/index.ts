// Views of one asset, with none of a game's code. The viewer and the editor's thumbnails share them.

export { flatCamera } from './flat-camera.ts';
export { mapView } from './map-view.ts';
export type { Choices, Showing } from './showing.ts';
