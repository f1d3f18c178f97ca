export { Career, Job, Task, tasksOf, type TaskStatus, type Verdict } from './tasks.ts';
export { dayJob, HandIn, issueTasks } from './work.ts';
