import { Buffer } from "node:buffer";
import { deflateSync, inflateSync } from "node:zlib";
import { demand, Violation } from "../violation.js";
import { join, sized, varint } from "./fields.js";
import { Reader } from "./reader.js";

const MAX_LENGTH_BYTES = 3;
export const MAX_PACKET_BYTES = 8 * 1024 * 1024;

/** Turns a byte stream into packets and packets into frames. */
export class Frames {
  /** The size from which packets are compressed. Negative while compression is off. */
  threshold = -1;
  #unread = Buffer.alloc(0);

  wrap(packet) {
    if (this.threshold < 0) return sized(packet);
    if (packet.length < this.threshold) return sized(join(varint(0), packet));
    return sized(join(varint(packet.length), deflateSync(packet)));
  }

  /** Yields packets one at a time, because one of them may change the threshold for the next. */
  *unwrap(bytes) {
    this.#unread = join(this.#unread, bytes);
    for (let frame = this.#takeFrame(); frame; frame = this.#takeFrame()) {
      yield this.threshold < 0 ? frame : decompress(frame);
    }
  }

  #takeFrame() {
    const prefix = this.#unread.subarray(0, MAX_LENGTH_BYTES);
    if (prefix.every((byte) => byte >= 0x80)) {
      demand(prefix.length < MAX_LENGTH_BYTES, "a frame length is longer than 3 bytes");
      return undefined;
    }
    const reader = new Reader(this.#unread);
    const length = reader.varint();
    demand(length > 0, "a frame is empty");
    if (length > reader.remaining) return undefined;
    const frame = reader.bytes(length);
    this.#unread = reader.bytes(reader.remaining);
    return frame;
  }
}

function decompress(frame) {
  const reader = new Reader(frame);
  const size = reader.varint();
  const body = reader.bytes(reader.remaining);
  if (size === 0) return body;
  demand(size > 0 && size <= MAX_PACKET_BYTES, `a packet of ${size} bytes exceeds 8 MiB`);
  const { buffer, engine } = inflate(body);
  demand(buffer.length === size, `a packet declares ${size} bytes and holds ${buffer.length}`);
  demand(engine.bytesWritten === body.length, "bytes are left over after the zlib stream");
  return buffer;
}

function inflate(body) {
  try {
    return inflateSync(body, { info: true, maxOutputLength: MAX_PACKET_BYTES });
  } catch (error) {
    throw new Violation(`a packet does not inflate: ${error.message}`);
  }
}
