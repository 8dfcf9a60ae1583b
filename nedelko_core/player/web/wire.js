// Python's messages, as wire.py wrote them.

const ARRAY_TYPES = { bytes: Uint8Array, integers: Int32Array, singles: Float32Array, doubles: Float64Array };

export async function decode(deflated) {
  const stream = new Blob([deflated]).stream().pipeThrough(new DecompressionStream("deflate"));
  const buffer = await new Response(stream).arrayBuffer();
  const arraysStart = 4 + new DataView(buffer).getUint32(0, true);
  const { pieces, message } = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, arraysStart - 4)));

  function array({ $array: kind, start, length }) {
    const from = arraysStart + start;
    if (kind === "bits") return unpacked(new Uint8Array(buffer, from), length);
    const type = ARRAY_TYPES[kind];
    return new type(buffer.slice(from, from + length * type.BYTES_PER_ELEMENT));
  }

  function resolved(node) {
    if (node === null || typeof node !== "object") return node;
    if (typeof node.$piece === "number") return pieces[node.$piece];
    if (typeof node.$array === "string" && typeof node.start === "number") return array(node);
    for (const key of Object.keys(node)) node[key] = resolved(node[key]);
    return node;
  }

  // A piece refers only to those before it.
  pieces.forEach(resolved);
  return resolved(message);
}

function unpacked(bytes, length) {
  const flags = new Uint8Array(length);
  for (let i = 0; i < length; i++) flags[i] = (bytes[i >> 3] >> (7 - (i & 7))) & 1;
  return flags;
}
