// An ambient module cannot use a relative import statement, so these name the type inline.
declare module '*.wesl' {
  const shader: import('./shader.ts').CompiledShader;
  export default shader;
}

declare module '*.wgsl' {
  const shader: import('./shader.ts').CompiledShader;
  export default shader;
}

declare module '*.wesl?glsl' {
  const shader: import('./shader.ts').CompiledShader;
  export default shader;
}

declare module '*.wesl?wgsl' {
  const shader: import('./shader.ts').CompiledShader;
  export default shader;
}

declare module '*.wesl?effects_glsl' {
  const shader: import('./shader.ts').CompiledShader;
  export default shader;
}

declare module '*.wesl?effects_wgsl' {
  const shader: import('./shader.ts').CompiledShader;
  export default shader;
}
