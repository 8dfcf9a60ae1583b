// Python's messages, as wire.py wrote them.

const ARRAY_TYPES = { bytes: Uint8Array, integers: Int32Array, singles: Float32Array, doubles: Float64Array };

const NOTHING = { token: "", values: [], pieces: [] };

// A message that stands alone.
export async function decode(deflated) {
  return (await decodeAfter(NOTHING, deflated))?.message;
}

// A message that may refer to what is `held` from earlier ones. Gives it with what is held after it, or gives null if
// it follows some other message.
export async function decodeAfter(held, deflated) {
  const buffer = await inflated(deflated);
  const arraysStart = 4 + new DataView(buffer).getUint32(0, true);
  const head = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, arraysStart - 4)));
  if (head.follows && head.follows !== held?.token) return null;
  const earlier = head.follows ? held : NOTHING;

  const newValues = head.arrays.map(([kind, start, length]) => {
    const from = arraysStart + start;
    if (kind === "bits") return unpacked(new Uint8Array(buffer, from), length);
    return new ARRAY_TYPES[kind](buffer, from, length);
  });
  const values = earlier.values.concat(newValues);
  const pieces = earlier.pieces.concat(head.pieces);

  function resolved(node) {
    if (node === null || typeof node !== "object") return node;
    if (typeof node.$piece === "number") return pieces[node.$piece];
    if (typeof node.$array === "number") return values[node.$array];
    for (const key of Object.keys(node)) node[key] = resolved(node[key]);
    return node;
  }

  // A piece refers only to those before it.
  head.pieces.forEach(resolved);
  return { message: resolved(head.message), held: { token: head.token, values, pieces } };
}

// By way of a Blob this would be shorter, but it would wait several times for a busy page to be drawn.
async function inflated(deflated) {
  const { readable, writable } = new DecompressionStream("deflate");
  const writer = writable.getWriter();
  writer.write(deflated);
  writer.close();
  const reader = readable.getReader();
  const chunks = [];
  for (let read = await reader.read(); !read.done; read = await reader.read()) chunks.push(read.value);
  const whole = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
  let filled = 0;
  for (const chunk of chunks) {
    whole.set(chunk, filled);
    filled += chunk.length;
  }
  return whole.buffer;
}

function unpacked(bytes, length) {
  const flags = new Uint8Array(length);
  for (let i = 0; i < length; i++) flags[i] = (bytes[i >> 3] >> (7 - (i & 7))) & 1;
  return flags;
}
