export { isAlly, peopleOf, Person, profileOf, roomOf, Staff, type PersonStatus } from './person.ts';
export { canReach, comingsAndGoings, Detour, hireStaff, Route, sendTo } from './walking.ts';
