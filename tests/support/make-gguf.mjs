// Writes a language model of a few kilobytes that llama.cpp loads and runs. Whatever it is told, it says one thing.

const [UINT32, INT32, FLOAT32, STRING, ARRAY] = [4, 5, 6, 8, 9];
const TOKEN = { normal: 1, unknown: 2, control: 3, byte: 6 };
const WIDTH = 32;
const ALIGNMENT = 32;

const bytesOf = (Type, values) => Buffer.from(Type.from(values).buffer);
const u32 = (...values) => bytesOf(Uint32Array, values);
const u64 = (...values) => bytesOf(BigUint64Array, values.map(BigInt));
const string = (text) => Buffer.concat([u64(Buffer.byteLength(text)), Buffer.from(text)]);
const aligned = (bytes) => Buffer.concat([bytes], Math.ceil(bytes.length / ALIGNMENT) * ALIGNMENT);
const encode = (type, value) =>
  type === STRING ? string(value) : type === FLOAT32 ? bytesOf(Float32Array, [value]) : u32(value);

function setting([key, type, value]) {
  const typed = Array.isArray(value)
    ? [u32(ARRAY, type), u64(value.length), ...value.map((item) => encode(type, item))]
    : [u32(type), encode(type, value)];
  return Buffer.concat([string(key), ...typed]);
}

/**
 * `reply` is one token, and the only one with an embedding of its own. The layer adds nothing, so after any other
 * token the output is `reply`, and after `reply` it is the end of the text.
 */
function makeGguf(reply) {
  const byteTokens = Array.from(
    { length: 256 },
    (_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, "0")}>`,
  );
  const tokens = ["<unk>", "<s>", "</s>", reply.replaceAll(" ", "▁"), ...byteTokens];
  const [END, REPLY] = [2, 3];
  const kinds = [TOKEN.unknown, TOKEN.control, TOKEN.control, TOKEN.normal, ...byteTokens.map(() => TOKEN.byte)];
  const settings = [
    ["general.architecture", STRING, "llama"],
    ["llama.context_length", UINT32, 4096],
    ["llama.block_count", UINT32, 1],
    ["llama.embedding_length", UINT32, WIDTH],
    ["llama.feed_forward_length", UINT32, WIDTH],
    ["llama.attention.head_count", UINT32, 1],
    ["llama.attention.layer_norm_rms_epsilon", FLOAT32, 1e-5],
    ["tokenizer.ggml.model", STRING, "llama"],
    ["tokenizer.ggml.tokens", STRING, tokens],
    ["tokenizer.ggml.token_type", INT32, kinds],
  ];

  const row = (axis, length) => Array.from({ length: WIDTH }, (_, index) => (index === axis ? length : 0));
  const norm = (name) => [name, [WIDTH], Array(WIDTH).fill(1)];
  const idle = (name) => [`blk.0.${name}`, [WIDTH, WIDTH], Array(WIDTH * WIDTH).fill(0)];
  const tensors = [
    ["token_embd", [WIDTH, tokens.length], tokens.flatMap((_, id) => row(id === REPLY ? 1 : 0, 1))],
    ["output", [WIDTH, tokens.length], tokens.flatMap((_, id) => row([REPLY, END].indexOf(id), 10))],
    ...["output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"].map(norm),
    ...["attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"].map(idle),
  ];
  const data = tensors.map(([, , values]) => aligned(bytesOf(Float32Array, values)));
  const listing = tensors.flatMap(([name, shape], index) => {
    const offset = Buffer.concat(data.slice(0, index)).length;
    return [string(`${name}.weight`), u32(shape.length), u64(...shape), u32(0), u64(offset)];
  });
  const head = [Buffer.from("GGUF"), u32(3), u64(tensors.length, settings.length), ...settings.map(setting)];
  return Buffer.concat([aligned(Buffer.concat([...head, ...listing])), ...data]);
}

/** For a file input. */
export const weightsThatSay = (reply) => ({ name: "model.gguf", mimeType: "", buffer: makeGguf(reply) });
