// The whole client on a real socket, against a server that only recites the good stream.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:net";
import test from "node:test";
import { StrictClient } from "../client.js";
import { LOOPBACK } from "../connection.js";
import { itemId } from "../game-data.js";
import { at } from "../geometry.js";
import { Watch } from "../watch.js";
import { varint } from "../wire/fields.js";
import { Frames } from "../wire/frames.js";
import {
  belongings, configuration, decodeServerbound, encodeClientbound, entry, firstBatch, loginFinished,
  NAME, stateId, teleport, text,
} from "./good-stream.js";

class Reciter {
  heard = [];
  #state = "handshaking";
  #frames = new Frames();
  #watch = new Watch("the reciter");

  serve(socket) {
    this.socket = socket.on("error", () => socket.destroy()).on("data", (bytes) => {
      for (const packet of this.#frames.unwrap(bytes)) this.#hear(packet);
    });
  }

  /** Each packet is `[name, params]`, or its bytes. */
  say(...packets) {
    for (const packet of packets) {
      const bytes = Array.isArray(packet) ? encodeClientbound(this.#state, ...packet) : packet;
      this.socket.write(this.#frames.wrap(bytes));
    }
  }

  async hears(wanted, matches = () => true) {
    const find = () => this.heard.find(({ name, params }) => name === wanted && matches(params));
    return (await this.#watch.until(find, { what: wanted })).params;
  }

  #hear(bytes) {
    const packet = decodeServerbound(this.#state, bytes);
    this.heard.push(packet);
    this.#cues[packet.name]?.();
    this.#watch.changed();
  }

  #cues = {
    set_protocol: () => { this.#state = "login"; },
    login_start: () => {
      this.say(["compress", { threshold: 64 }]);
      this.#frames.threshold = 64;
      this.say(loginFinished());
    },
    login_acknowledged: () => {
      this.#state = "configuration";
      this.say(...configuration());
    },
    finish_configuration: () => {
      this.#state = "play";
      this.say(...entry(), ...firstBatch(), ...belongings());
    },
  };
}

function onStage(name, body, options) {
  test(name, async () => {
    const reciter = new Reciter();
    const listener = createServer((socket) => reciter.serve(socket)).listen(0, LOOPBACK);
    await once(listener, "listening");
    const { port } = listener.address();
    try {
      await body(new StrictClient({ port, name: NAME, ...options }), reciter);
    } finally {
      reciter.socket?.destroy();
      listener.close();
    }
  });
}

onStage("the client loads, ticks, and answers keep-alives and batches", async (client, reciter) => {
  await client.ready();
  reciter.say(["keep_alive", { keepAliveId: 3n }]);
  for (const name of ["player_loaded", "tick_end", "keep_alive"]) await reciter.hears(name);
  assert.deepEqual(await reciter.hears("chunk_batch_received"), { chunksPerTick: 64 });
  await client.quit();
});

onStage("another decoder reads the client's actions to the last byte", async (client, reciter) => {
  await client.ready();
  const place = at(-2, -60, 1);
  client.selectSlot(3);
  client.hold("stone", 2);
  client.sneak(true);
  client.look(90, 10);
  client.send("chat_command_signed", { line: "list" });
  await client.walkTo(at(-0.2, -60, 0.5));
  const replies = [
    client.useItem(), client.dig(at(0, -64, 0), "refused"), client.place(place), client.chat("hi"),
    client.run("list", /Alice/), client.complete("/li"),
  ];
  client.drop();
  await reciter.hears("block_dig", ({ status }) => status === 4);
  reciter.say(
    ["block_change", { location: place, type: stateId("stone") }],
    ["acknowledge_player_digging", { sequenceId: 3 }],
    ["system_chat", { content: text("<Alice> hi"), isActionBar: false }],
    ["tab_complete", { transactionId: 1, start: 1, length: 2, matches: [{ match: "list" }] }],
  );
  assert.deepEqual((await Promise.all(replies)).at(-1), ["/list"]);

  const { location, sequence } = await reciter.hears("block_place");
  assert.deepEqual([location, sequence], [at(-2, -61, 1), 3]);
  const { slot, item } = await reciter.hears("set_creative_slot");
  assert.deepEqual([slot, item.itemId, item.itemCount], [39, itemId("stone"), 2]);
  assert.ok((await reciter.hears("player_input")).inputs.shift);
  await reciter.hears("position", ({ x }) => x === -0.2);
  assert.deepEqual(reciter.heard.filter(({ leftOver }) => leftOver > 0), []);
  await client.quit();
});

onStage("a broken rule fails the waits, and the quit too", async (client, reciter) => {
  await client.ready();
  reciter.say(varint(140));
  await assert.rejects(client.hears("never"), /broke a rule: there is no known play packet/);
  await assert.rejects(client.quit(), { name: "Violation" });
});

onStage("a kick that the test did not expect fails the quit", async (client, reciter) => {
  await client.ready();
  reciter.say(["kick_disconnect", { reason: text("Out") }]);
  await client.untilReceived("disconnect");
  await assert.rejects(client.quit(), /meant to stay, but was kicked: Out/);
});

onStage("a walk fails when the server moves the player back", async (client, reciter) => {
  await client.ready();
  const walk = client.walkTo(at(100, -60, 0.5));
  reciter.say(teleport({ teleportId: 2 }));
  await assert.rejects(walk, /moved by the server/);
});

onStage("a wait ends at its time-out and names its condition", async (client) => {
  await client.ready();
  await assert.rejects(client.until(() => client.isClosed, { timeoutMs: 1 }), /client\.isClosed/);
});

onStage("a silent server is a broken rule", async (client) => {
  await assert.rejects(client.dropped(), /silent for 500 ms/);
}, { silenceLimitMs: 500 });
