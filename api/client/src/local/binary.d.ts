/** The WebAssembly module, gzipped and in base64. embed.mjs writes it. */
declare const binary: string;
export default binary;
