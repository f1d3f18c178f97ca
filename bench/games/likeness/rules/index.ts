// The benchmark puts this game's content in a copy of it: see bench/likeness.
import { rules } from 'tickwright';

export default rules({});
