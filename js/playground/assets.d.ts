declare module '*.glsl' {
  const text: string;
  export default text;
}

/** The bundled scripts of the two workers, which the build fills in. A page from `file:` cannot load one by its path. */
declare const ANALYSIS_WORKER: string;
declare const PICTURE_WORKER: string;
