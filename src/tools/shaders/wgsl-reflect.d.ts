// The package's main entry is CommonJS under "type": "module", so only this build loads in Node.
declare module 'wgsl_reflect/wgsl_reflect.module.js' {
  export * from 'wgsl_reflect';
}
