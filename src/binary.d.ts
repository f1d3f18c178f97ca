/** The file names one in a package, and importing it gives that file's bytes in base 64. */
declare module '*.binary' {
  const base64: string;
  export default base64;
}
