// What esbuild's loaders make of these files.
declare module "navsim/navsim.wasm" {
  const bytes: Uint8Array;
  export default bytes;
}
declare module "*.yaml" {
  const text: string;
  export default text;
}
