export { colorGrade, type ColorGradeSettings } from './color-grade.ts';
