import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.util.zip.InflaterInputStream;
import net.minestom.server.network.ConnectionState;
import net.minestom.server.network.NetworkBuffer;
import net.minestom.server.network.packet.PacketVanilla;
import net.minestom.server.network.packet.PacketWriting;
import net.minestom.server.network.packet.client.ClientPacket;

/** A client's socket to a port on loopback, with its framing and compression. */
final class Link implements Closeable {
  static final String LOOPBACK = "127.0.0.1";
  /** As long as vanilla's client waits. */
  private static final int SILENCE_LIMIT_MS = 30_000;

  private final Socket socket;
  private final InputStream input;
  private volatile ConnectionState state = ConnectionState.HANDSHAKE;
  private int threshold = 0;

  Link(int port) throws IOException {
    socket = new Socket(LOOPBACK, port);
    socket.setSoTimeout(SILENCE_LIMIT_MS);
    socket.setTcpNoDelay(true);
    input = new BufferedInputStream(socket.getInputStream());
  }

  /** It follows what has been sent, as the judge answers at once whatever ends a state. */
  ConnectionState state() {
    return state;
  }

  void compressFrom(int size) {
    threshold = size;
  }

  synchronized void send(ClientPacket packet) throws IOException {
    var frame = PacketWriting.allocateTrimmedPacket(state, packet, threshold);
    socket.getOutputStream().write(frame.read(NetworkBuffer.RAW_BYTES));
    state = PacketVanilla.nextClientState(packet, state);
  }

  /** The id and the body of the next packet. */
  byte[] receive() throws IOException {
    InputStream frame = new ByteArrayInputStream(exactly(input, varInt(input)));
    int size = threshold > 0 ? varInt(frame) : 0;
    if (size == 0) {
      return frame.readAllBytes();
    }
    try (InputStream inflated = new InflaterInputStream(frame)) {
      byte[] packet = exactly(inflated, size);
      if (inflated.read() >= 0) {
        throw new IOException("a packet is longer than it says");
      }
      return packet;
    }
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }

  private static byte[] exactly(InputStream from, int count) throws IOException {
    byte[] bytes = from.readNBytes(count);
    if (bytes.length < count) {
      throw new EOFException("the server has hung up, or a packet is shorter than it says");
    }
    return bytes;
  }

  private static int varInt(InputStream from) throws IOException {
    int value = 0;
    for (int shift = 0; shift < Integer.SIZE; shift += 7) {
      byte next = exactly(from, 1)[0];
      value |= (next & 0x7F) << shift;
      if (next >= 0) {
        return value;
      }
    }
    throw new IOException("a varint has more than five bytes");
  }
}
