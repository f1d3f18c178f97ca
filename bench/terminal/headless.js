// Has the careful player play whole games of Basement, and prints how each went.
import { loadGame } from './games/load.js';

const GAMES = 9;

const project = await loadGame('basement');
const games = [];
for (let seed = 1; seed <= GAMES; seed++) games.push(await project.companion.timeGame(project, seed));
console.log(JSON.stringify(games));
