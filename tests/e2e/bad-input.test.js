// Each offender is dropped with a reason, and a bystander on the same server plays on.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { deflateSync } from "node:zlib";
import { makeOperator, playsOn, settle } from "./harness/moves.js";
import { scenario } from "./harness/scenario.js";
import { PROTOCOL } from "./strict/game-data.js";
import { at } from "./strict/geometry.js";
import { f64, i16, join, sized, string, u8, varint } from "./strict/wire/fields.js";
import { MAX_PACKET_BYTES } from "./strict/wire/frames.js";
import { encode, packetId } from "./strict/wire/serverbound.js";

const FAST = { "apiary.tick-rate": 100, "view-distance": 2 };
const ENDLESS_VARINT = Buffer.alloc(6, 0xff);
const TICK_END = encode("play", "client_tick_end");

// An offence is a function of the offender's connection.
const raw = (...fields) => (client) => client.sendBytes(join(...fields));
const framed = (...fields) => (client) => client.sendPacket(join(...fields));
const play = (name, ...fields) => framed(packetId("play", name), ...fields);
const sending = (name, fields) => (client) => client.send(name, fields);
const compressed = (size, bytes) => raw(sized(join(varint(size), bytes)));

const intention = (changes) => encode("handshake", "intention", {
  protocol: PROTOCOL, host: "localhost", port: 25565, intent: 2, ...changes,
});
const hello = (name) => encode("login", "hello", { name, uuid: "0".repeat(32) });

/** Declares a subtest for each offence. `arrive` brings an offender to the state under test. */
function dropsOffenders(name, { arrive, canBeTold = true }, offences) {
  scenario(name, { settings: FAST }, async (server, t) => {
    const bystander = await server.join("Bystander");
    for (const [n, [what, offend]] of Object.entries(offences).entries()) {
      await t.test(what, async () => {
        const offender = await arrive(server, `Offender${n}`);
        offend(offender);
        const reason = await offender.dropped();
        if (canBeTold) assert.ok(reason?.text, "no reason was given");
        await playsOn(bystander);
      });
    }
    await bystander.until(() => bystander.tabList.names.length === 1);
    await bystander.until(() => bystander.entities.all.length === 0);
    assert.equal((await server.stats()).players, 1);
    const isForged = ({ line }) => line.startsWith("forged") || line.includes("\x1b");
    assert.deepEqual(server.log.filter(isForged), []);
  });
}

/** Opens a connection, and names an intent without saying anything more. */
const intending = (state, intent) => (server, name) => {
  const connection = server.open({ name });
  connection.sendPacket(intention({ intent }));
  connection.conversation.state = state;
  return connection;
};

// The first two states have no packet that could carry a reason.
dropsOffenders("a bad handshake closes the connection", {
  arrive: (server) => server.open(),
  canBeTold: false,
}, {
  "an HTTP request, padded to the length that its first byte claims":
    raw(Buffer.from("GET / HTTP/1.1\r\n\r\n".padEnd(100))),
  "an empty frame": raw(u8(0)),
  "a frame length that never ends": raw(ENDLESS_VARINT),
  "an unknown packet": framed(varint(5)),
  "an unknown intent": framed(intention({ intent: 9 })),
  "a host name of 256 characters": framed(intention({ host: "a".repeat(256) })),
  "a handshake that is cut short": framed(intention().subarray(0, -2)),
});

dropsOffenders("a bad status request closes the connection", {
  arrive: intending("status", 1),
  canBeTold: false,
}, {
  "a login packet": framed(hello("Alice")),
  "a ping that is cut short": framed(packetId("status", "ping_request"), u8(1)),
});

dropsOffenders("a bad login is refused with a reason", { arrive: intending("login", 2) }, {
  "an empty name": framed(hello("")),
  "a name of 17 characters": framed(hello("a".repeat(17))),
  "a name with a space": framed(hello("two words")),
  "a name with a line break": framed(hello("a\nforged")),
  "a hello that is cut short": framed(hello("Alice").subarray(0, -1)),
  "a hello with a byte too many": framed(hello("Alice"), u8(0)),
  "an acknowledgement before the hello": sending("login_acknowledged"),
  "a play packet": framed(TICK_END),
});

dropsOffenders("a bad packet during configuration is refused with a reason", {
  async arrive(server, name) {
    const client = server.connect(name, { stallIn: "configuration" });
    await client.untilReceived("finish_configuration");
    return client;
  },
}, {
  "a play packet": framed(encode("play", "move_player_pos", { position: at(0, 0, 0) })),
  "settings that are cut short":
    framed(packetId("configuration", "client_information"), string("en_us")),
  "a custom payload of 32768 bytes":
    sending("custom_payload", { channel: "test:big", data: Buffer.alloc(32768) }),
});

const playing = { arrive: (server, name) => server.join(name) };

dropsOffenders("a bad frame drops the player with a reason", playing, {
  "an empty frame": raw(u8(0)),
  "a frame length of four bytes": raw(varint(2 ** 21)),
  "corrupt compressed data": compressed(300, Buffer.alloc(40, 0xab)),
  "less data than it declares": compressed(300, deflateSync(TICK_END)),
  "far more data than it declares":
    compressed(300, deflateSync(Buffer.alloc(2 * MAX_PACKET_BYTES))),
  "a packet of more than 8 MiB":
    compressed(MAX_PACKET_BYTES + 1, deflateSync(Buffer.alloc(MAX_PACKET_BYTES + 1))),
  "a negative size": compressed(-1, deflateSync(TICK_END)),
});

dropsOffenders("a malformed packet drops the player with a reason", playing, {
  "an id that does not exist": framed(varint(69)),
  "a negative id": framed(varint(-1)),
  "a varint that never ends": play("accept_teleportation", ENDLESS_VARINT),
  "a move that is cut short": play("move_player_pos", f64(0), f64(0)),
  "a byte too many": framed(TICK_END, u8(0)),
  "a string longer than its packet": play("chat_command", varint(1000), u8(0x61)),
  "a string of negative length": play("chat_command", varint(-1)),
  "a login packet": framed(hello("Alice")),
  "an item that does not exist":
    play("set_creative_mode_slot", i16(36), varint(1), varint(99_999), varint(0), varint(0)),
  "an item with two billion components":
    play("set_creative_mode_slot", i16(36), varint(1), varint(1), varint(2e9), varint(0)),
  "chat of 257 characters": sending("chat", { text: "a".repeat(257) }),
  "chat with a line break": sending("chat", { text: "a\nforged" }),
  "chat with a terminal escape": sending("chat", { text: "\x1b[2J" }),
  "chat with a formatting code": sending("chat", { text: "§cred" }),
  "a command with a line break": sending("chat_command", { line: "list\nforged" }),
});

dropsOffenders("a move that is not a number drops the player with a reason", playing, {
  "a NaN x": sending("move_player_pos", { position: at(NaN, -60, 0.5) }),
  "a NaN y": sending("move_player_pos_rot", { position: at(0.5, NaN, 0.5), yaw: 0, pitch: 0 }),
  "a NaN yaw": sending("move_player_rot", { yaw: NaN, pitch: 0 }),
  "an infinite pitch": sending("move_player_rot", { yaw: 0, pitch: Infinity }),
});

scenario("a player who hangs up in the middle of a frame just leaves", async (server) => {
  const [bystander, offender] = await server.gather("Bystander", "Offender");
  offender.sendBytes(join(varint(100), u8(0)));
  await offender.quit();
  await bystander.hears("Offender left the game");
  await playsOn(bystander);
});

scenario("a client that stops reading is dropped when its queue is full", {
  settings: { ...FAST, "network-compression-threshold": -1 },
}, async (server) => {
  const [bystander, deaf] = await server.gather("Bystander", "Deaf");
  // Columns wait for a slow client, so it takes answers to fill its queue. These have 40 kB each.
  for (let n = 0; n < 8; n++) {
    const x = 16_000_000 + n * 256;
    await server.run(`forceload add ${x} 16000000 ${x + 255} 16000255`, /^Marked 256 /);
  }
  await makeOperator(server, deaf);
  deaf.stopReading();

  const isGone = () => server.log.some(({ message }) => message === "Deaf left the game");
  for (let round = 0; round < 100 && !isGone(); round++) {
    for (let n = 0; n < 40; n++) deaf.send("chat_command", { line: "forceload query" });
    await server.passTicks(2);
  }
  await server.logs("Deaf left the game");
  // A keep-alive would get rid of it in the end too, so the log must give the other reason.
  await server.logs(/Deaf.*(read|queue|slow)/i);

  await playsOn(bystander);
  await settle(server, bystander);
  assert.deepEqual(bystander.tabList.names, ["Bystander"]);
});
