import { view3 } from 'tickwright/view';

// The camera and the sun are in the scene. A HUD, sounds and effects go here.
export default view3({});
