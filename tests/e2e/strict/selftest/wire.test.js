import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import test from "node:test";
import { deflateSync } from "node:zlib";
import { at } from "../geometry.js";
import { decode } from "../wire/clientbound.js";
import { f32, i32, join, sized, string, u16, u8, varint } from "../wire/fields.js";
import { Frames, MAX_PACKET_BYTES } from "../wire/frames.js";
import { readNbt } from "../wire/nbt.js";
import { Reader } from "../wire/reader.js";
import { readText, textOf } from "../wire/text.js";
import { encodeClientbound } from "./good-stream.js";
import { assertViolates } from "./refusals.js";

const hex = (digits) => Buffer.from(digits.replaceAll(" ", ""), "hex");
const nbtString = (bytes) => new Reader(join(u8(8), u16(bytes.length), bytes));

function framesFrom(threshold) {
  return Object.assign(new Frames(), { threshold });
}

for (const threshold of [-1, 0, 256]) {
  test(`packets survive arriving a byte at a time at threshold ${threshold}`, () => {
    const packets = [1, 127, 255, 256, 1000].map((size) => Buffer.alloc(size, size));
    const frames = framesFrom(threshold);
    const stream = join(...packets.map((packet) => frames.wrap(packet)));
    assert.deepEqual([...stream].flatMap((byte) => [...frames.unwrap(u8(byte))]), packets);
  });
}

const zipped = deflateSync(Buffer.alloc(10));
for (const [what, complaint, bytes] of [
  ["a length of four bytes", /longer than 3 bytes/, hex("80 80 80 01")],
  ["a length of zero", /empty/, hex("00")],
  ["a wrong inflated size", /declares 11 bytes and holds 10/, sized(join(varint(11), zipped))],
  ["more than 8 MiB", /8 MiB/, sized(join(varint(MAX_PACKET_BYTES + 1), zipped))],
  ["corrupt zlib data", /does not inflate/, sized(join(varint(10), hex("01 02 03")))],
  ["bytes after the zlib data", /left over/, sized(join(varint(10), zipped, u8(7)))],
]) {
  test(`a frame with ${what} is refused`, () => {
    assertViolates(() => [...framesFrom(0).unwrap(bytes)], complaint);
  });
}

const keepAlive = encodeClientbound("play", "keep_alive", { keepAliveId: 5n });
for (const [what, complaint, state, bytes] of [
  ["an unknown id", /no known play packet with id 140/, "play", varint(140)],
  ["a byte too many", /keep_alive: 1 bytes are left over/, "play", join(keepAlive, u8(0))],
  ["a byte too few", /keep_alive: cut short/, "play", keepAlive.subarray(0, -1)],
  ["an endless varint", /longer than 5/, "play", join(varint(4), hex("ff ff ff ff ff 01"))],
  ["a boolean of 2", /boolean is 2/, "play", join(varint(127), f32(20), u8(2))],
  ["a NaN", /NaN/, "play", join(varint(127), f32(NaN), u8(0))],
  ["a negative count", /claims -1/, "play", join(varint(77), varint(-1))],
  ["a long name", /exceeds 16/, "login", join(varint(2), Buffer.alloc(16), string("a".repeat(17)))],
  ["broken UTF-8", /not UTF-8/, "status", join(varint(0), sized(hex("c3 28")))],
  ["broken JSON", /not JSON/, "login", join(varint(0), string("Go away"))],
  ["a bad identifier", /not an identifier/, "configuration", join(varint(1), string("My:Brand"))],
  ["a huge payload", /1 MiB/, "configuration", join(varint(1), string("a"), Buffer.alloc(2e6))],
  ["a velocity without scale", /no scale/, "play", hex("65 01 080000000000")],
]) {
  test(`a packet with ${what} is refused`, () => {
    assertViolates(() => decode(state, bytes), complaint);
  });
}

test("packed velocities come back to within a thousandth of a block", () => {
  for (const velocity of [at(0, 0, 0), at(0.1, -0.0784, 0.9), at(-2.5, 1, 0), at(17.25, -3, 9)]) {
    const bytes = encodeClientbound("play", "entity_velocity", { entityId: 1, velocity });
    const read = decode("play", bytes).velocity;
    for (const axis of "xyz") assert.ok(Math.abs(read[axis] - velocity[axis]) < 0.001, axis);
  }
});

test("modified UTF-8 holds NUL in two bytes and an emoji in two surrogates", () => {
  assert.equal(readText(nbtString(hex("61 c080 c3a9 eda0bd edb09d"))).text, "a\0é🐝");
});

test("standard UTF-8 is refused in NBT where it differs", () => {
  for (const text of ["🐝", "a\0"]) {
    assertViolates(() => readNbt(nbtString(Buffer.from(text))), /not modified UTF-8/);
  }
});

test("NBT may be nested 512 deep and no deeper", () => {
  const lists = (depth) => new Reader(hex(`09${"0900000001".repeat(depth - 1)}0000000000`));
  assert.equal(readNbt(lists(512)).type, "list");
  assertViolates(() => readNbt(lists(513)), /deeper than 512/);
});

test("NBT of more than 2 MiB is refused", () => {
  const longs = 2 ** 18;
  const reader = new Reader(join(u8(12), i32(longs), Buffer.alloc(longs * 8)));
  assertViolates(() => readNbt(reader), /2 MiB/);
});

test("a string in a list of compounds is unwrapped", () => {
  const wrapped = "08 0000 0001 61 00";
  const member = "08 0004 74657874 0001 62 00";
  assert.equal(readText(new Reader(hex(`09 0a 00000002 ${wrapped} ${member}`))).text, "ab");
});

test("text is shown in English, and arguments are not formatted again", () => {
  const component = { translate: "chat.type.text", with: [{ text: "A", extra: ["l"] }, "%s"] };
  assert.deepEqual(textOf(component), { text: "<Al> %s", keys: ["chat.type.text"], component });
});

for (const [what, complaint, component] of [
  ["an empty list", /empty/, { text: "", extra: [] }],
  ["a number", /not a text component/, 5],
  ["no content", /no text or translate/, { color: "red" }],
  ["the old name of an event", /clickEvent/, { text: "", clickEvent: {} }],
  ["the old payload of a click", /lacks its command/,
    { text: "", click_event: { action: "run_command", value: "/help" } }],
  ["the old payload of a hover", /lacks its value/,
    { text: "", hover_event: { action: "show_text", contents: "" } }],
  ["an unknown colour", /not a colour/, { text: "", color: "grey" }],
  ["a style that is not a boolean", /bold/, { text: "", bold: "true" }],
  ["an unknown translation", /cannot translate/, { translate: "no.such.key" }],
  ["too few arguments", /too few/, { translate: "chat.type.text", with: ["Alice"] }],
]) {
  test(`text with ${what} is refused`, () => assertViolates(() => textOf(component), complaint));
}
