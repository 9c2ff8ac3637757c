/** The build puts the module into the script, so that nothing has to be fetched, configured or awaited. */
declare module '#wasm' {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
