import { Buffer } from "node:buffer";
import { connect } from "node:net";
import { LOOPBACK } from "../strict/connection.js";
import { listen } from "./server.js";

/** Small pieces split length prefixes and headers; large ones join many packets in one write. */
const PIECE_SIZES = [1, 1, 2, 3, 700, 1, 5, 16_000, 2, 61, 65_536];

/** Forwards a stream one piece a millisecond, so that the pieces arrive apart. */
function forwardInPieces(from, to) {
  let waiting = Buffer.alloc(0);
  let turn = 0;
  from.on("data", (bytes) => { waiting = Buffer.concat([waiting, bytes]); });
  from.on("error", () => from.destroy());
  const pump = setInterval(() => {
    if (waiting.length > 0 && to.writable) {
      const size = PIECE_SIZES[turn++ % PIECE_SIZES.length];
      to.write(waiting.subarray(0, size));
      waiting = waiting.subarray(size);
    } else if (from.destroyed) {
      clearInterval(pump);
      to.destroySoon();
    }
  }, 1);
}

/** A proxy in front of a local port that cuts both directions without regard for packets. */
export async function startRelay(port) {
  const listener = await listen((client) => {
    const server = connect({ host: LOOPBACK, port, noDelay: true });
    forwardInPieces(client, server);
    forwardInPieces(server, client);
  });
  // It ends with the test process; its sockets end with their clients.
  return { port: listener.unref().address().port };
}
